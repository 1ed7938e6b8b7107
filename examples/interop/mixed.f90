! External procedures, COMMON blocks and I/O units are shared with gfortran. Either compiler can build either half: the
! other one is mixed_library.f90.
!
! RUN: gfortran -c %S/mixed_library.f90 -o %t.o && %situ -O2 %s %t.o -o %t && %t | FileCheck %s
! RUN: %situ -O2 -c %S/mixed_library.f90 -o %t.o && gfortran -c %s -o %t.main.o
! RUN: gfortran %t.main.o %t.o -L$(dirname %situ)/../lib -lsitu -lsitu_system -o %t && %t | FileCheck %s
program mixed
  implicit none
  character(8), external :: shout
  complex(8), external :: rotated
  external :: report
  integer :: calls
  real :: total
  common /tally/ calls, total

  calls = 0
  total = 0
  ! CHECK: before, inside sample: 1.0 2.0 3.0
  ! CHECK-NEXT: called back with 6.0
  write (*, '(a)', advance='no') 'before, '
  call accumulate('sample', 3, [1.0, 2.0, 3.0], report)
  ! CHECK-NEXT: after 1 call: hey! -2.0 1.0
  print '(a, i0, 2a, 2f5.1)', 'after ', calls, ' call: ', shout('hey'), rotated((1d0, 2d0))
end program

subroutine report(total)
  implicit none
  real, intent(in) :: total
  print '(a, f4.1)', 'called back with', total
end subroutine
