! A TRANSFER without SIZE= that is too long for its variable fills it, as in gfortran. A short one stays an error.
!
! RUN: %situ -O2 %s -o %t 2>&1 | FileCheck %s && %t
! RUN: sed 's|words(3)|words(1)|; /words = /d' %s > short.f90
! RUN: not %situ -fsyntax-only short.f90 2>&1 | FileCheck %s --check-prefix=SHORT
! CHECK: warning: TRANSFER gives 12 elements, but the variable takes only 6
! SHORT: error: shapes differ
program long_transfer
  implicit none
  integer :: words(3)
  character :: bytes(8)
  words = transfer('abcdefghijkl', words)
  bytes = '.'
  bytes(2:7) = transfer(words, bytes)
  if (transfer(bytes, '12345678') /= '.abcdef.') error stop 1
end program
