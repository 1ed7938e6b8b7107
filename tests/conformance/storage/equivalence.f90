! F2018 8.10.1: EQUIVALENCE sets that share a variable make one piece of storage, which is saved if any part is.
program equivalence_sets
  implicit none
  integer :: a(4), b(4), c(0:1, 2), i
  real :: parts(2)
  complex :: z
  character(6) :: line
  character(2) :: middle, pairs(3)
  equivalence (a(3), b(1)), (parts, z)
  equivalence (c(1, 2), a(1)), (line(3:4), middle), (line, pairs)
  c = 7
  a = [1, 2, 3, 4]
  b(3:) = [5, 6]
  if (any(b /= [3, 4, 5, 6]) .or. c(1, 2) /= 1 .or. c(0, 2) /= 7) error stop 1
  z = (1.5, -2.5)
  if (any(parts /= [1.5, -2.5])) error stop 2
  line = 'abcdef'
  middle = 'XY'
  if (pairs(2) /= 'XY' .or. line /= 'abXYef') error stop 3
  do i = 1, 3
    if (next() /= 10 + i) error stop 4
  end do
contains
  integer function next()
    integer :: initialised(2), alias
    equivalence (initialised(2), alias)
    data initialised /0, 10/
    alias = alias + 1
    next = alias
  end function
end program
