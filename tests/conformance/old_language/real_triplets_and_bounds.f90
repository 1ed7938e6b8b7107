! A real in a triplet, in a vector subscript or among the bounds of ALLOCATE is truncated, as a real subscript is.
! flags: -std=legacy
program real_triplets_and_bounds
  implicit none
  real :: x, places(2)
  integer :: a(6), i
  integer, allocatable :: b(:)
  x = 2.7
  places = [5.9, 1.2]
  a = [(i, i=1, 6)]
  if (any(a(x:2*x:x) /= [2, 4])) error stop 1
  if (any(a(places) /= [5, 1])) error stop 2
  a(places) = 0
  if (any(a /= [0, 2, 3, 4, 0, 6])) error stop 3
  allocate (b(-x:2*x))
  if (lbound(b, 1) /= -2 .or. ubound(b, 1) /= 5) error stop 4
end program
