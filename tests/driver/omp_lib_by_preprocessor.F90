! The preprocessor finds omp_lib.h too, which is how Meson tells that a compiler has OpenMP.
! RUN: %situ -fopenmp -Wall -Wextra -Werror %s -o %t && %t
! RUN: sed 's/^!/C/' %s > fixed.F && %situ fixed.F -o %t && %t
      program preprocessed
      implicit none
#include <omp_lib.h>
      if (omp_get_num_threads() /= 1) error stop 1
      if (openmp_version /= 201511) error stop 2
      end program
