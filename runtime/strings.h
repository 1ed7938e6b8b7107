/* Fortran's strings, which have a length and no terminator. */
#pragma once

#include <stddef.h>

/* Negative, zero or positive as `left` is less, equal or greater, once blanks have made the two equally long. */
int situ_compare_strings(const char *left, size_t left_length, const char *right, size_t right_length);
