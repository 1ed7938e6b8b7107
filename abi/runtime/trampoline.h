/* Executable memory for trampolines, so that no program needs an executable stack. Any thread may call these. */
#pragma once

#include "abi/runtime/signature.h"

/* Room for one trampoline. Failure ends the program. */
SITU_FUNCTION(void *, situ_acquire_trampoline, IO, SITU_NO_PARAMETERS);

SITU_FUNCTION(void, situ_release_trampoline, IO, (WRITES, void *, code));
