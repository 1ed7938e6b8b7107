! Storage that cannot be had stops the program with the line, the name and the size.
! RUN: %situ -O2 %s -o %t
! RUN: not %t 2>&1 | FileCheck %s --check-prefix=LARGE
! RUN: not %t overflow 2>&1 | FileCheck %s --check-prefix=OVERFLOW
program out_of_memory
  implicit none
  real(8), allocatable :: grid(:, :)
  integer(8) :: n
  n = merge(2_8**40, 2_8**28, command_argument_count() > 0)
  ! LARGE: out_of_memory.f90:[[@LINE+2]]: error: out of memory: cannot allocate 576460752303423488 bytes for grid
  ! OVERFLOW: out_of_memory.f90:[[@LINE+1]]: error: out of memory: the size of grid overflows
  allocate (grid(n, n))
  read (*, *) grid
end program
