! A serial program can use omp_lib for its clock, and finds itself on one thread.
! RUN: %situ -O3 %s -o %t && %t
! RUN: %situ -static %s -o %t && %t
program serial
  use omp_lib
  implicit none
  real(8) :: start
  start = omp_get_wtime()
  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  !$omp parallel
  if (omp_in_parallel() .or. omp_get_num_threads() /= 1 .or. omp_get_thread_num() /= 0) error stop 1
  !$omp end parallel
  if (omp_get_max_threads() /= 3 .or. omp_get_num_procs() < 1) error stop 2
  do while (omp_get_wtime() <= start + omp_get_wtick())
  end do
end program
