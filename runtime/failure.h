/* Errors that compiled code detects. */
#pragma once

/* Returns only in the first thread that calls it: two must not end the program at once. */
void situ_begin_ending(void);

/* Prints `place: error: message`, and exits with the status that gfortran gives to an error at run time. The format
 * takes up to four values, each as %ld. */
_Noreturn void situ_fail(const char *place, const char *format, long first, long second, long third, long fourth);
