/* The source of omp_lib.h, and of the modules omp_lib_kinds and omp_lib. */
#pragma once

extern const char OMP_LIB_HEADER[], OMP_LIB_KINDS[], OMP_LIB[];
