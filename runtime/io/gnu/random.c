/* RAND, IRAND and SRAND. Their state is libgfortran's, so the numbers are gfortran's. */
#include "runtime/io/gnu/arguments.h"

float gf_rand(const int32_t *flag) __asm__("_gfortran_rand");
int32_t gf_irand(const int32_t *flag) __asm__("_gfortran_irand");
void gf_srand(const int32_t *seed) __asm__("_gfortran_srand");

float situ_gnu_rand(SituVariable flag)
{
    return gf_rand(&(int32_t){load_int(flag)});
}

int32_t situ_gnu_irand(SituVariable flag)
{
    return gf_irand(&(int32_t){load_int(flag)});
}

void situ_gnu_srand(SituVariable seed)
{
    gf_srand(&(int32_t){(int32_t)situ_load_integer(seed, 0)});
}
