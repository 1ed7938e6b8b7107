/* The flags and modes of a thread, as one word. */
#pragma once

#include <stdint.h>

enum { SITU_STATUS_FLAGS = 0x3f };

uint32_t situ_get_status(void);
void situ_set_status(uint32_t status);
