/* GETLOG. It has a file to itself because a static link warns about any object that looks up users. */
#include "runtime/io/gnu/arguments.h"

void gf_getlog(char *name, size_t length) __asm__("_gfortran_getlog");

void situ_gnu_getlog(SituVariable name)
{
    gf_getlog(name.address, (size_t)name.size);
}
