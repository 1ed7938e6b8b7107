! F2018 10.1.7 lets an operand go unevaluated if the result does not need it, and programs count on that in MERGE. Nor
! do DIM and NORM2 signal an exception when their results are in range. Other compilers may trap here.
! flags: -ffpe-trap=invalid,zero,overflow
program merge_guards_its_sources
  implicit none
  real :: a(3), b(3), zero
  integer :: k(3), none
  none = command_argument_count()
  zero = none
  b = [2.0, zero, 4.0]
  a = merge(1/b, 0.0, b /= 0)
  if (any(a /= [0.5, 0.0, 0.25])) error stop 1
  a = merge(1/zero, b, zero /= 0)
  if (any(a /= b) .or. merge(1/zero, 2.0, zero /= 0) /= 2) error stop 2
  k = [1, 2, 3]
  k = merge(k + 6/none, k + 6/k(2), none /= 0)
  if (any(k /= [4, 5, 6])) error stop 3
  if (dim(zero - huge(zero), huge(zero)) /= 0 .or. dim(b(3), b(1)) /= 2) error stop 4
  if (abs(norm2(1e30*[3.0, zero, 4.0])/5e30 - 1) > 1e-6) error stop 5
end program
