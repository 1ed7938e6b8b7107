/* Errors that compiled code detects. */
#pragma once

/* Prints `place: error: message`, and exits with the status that gfortran gives to an error at run time. The format
 * takes up to four values, each as %ld. */
_Noreturn void situ_fail(const char *place, const char *format, long first, long second, long third, long fourth);
