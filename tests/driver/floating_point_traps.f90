! -ffpe-trap turns the exceptions that it names, and only those, into signals.
!
! RUN: %situ -ffpe-trap=invalid,overflow %s -o %t && %t | FileCheck %s
! RUN: %situ -ffpe-trap=zero %s -o %t && not --crash %t
! CHECK: Infinity
program floating_point_traps
  implicit none
  print *, 1/real(command_argument_count())
end program
