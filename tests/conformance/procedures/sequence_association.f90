! F2018 15.5.2.11: an explicit-shape or assumed-size dummy takes a sequence of elements, whatever the actual's shape or
! stride, with or without an explicit interface.
subroutine number(n, x)
  integer :: n, x(*), i
  do i = 1, n
    x(i) = i
  end do
end subroutine

integer function corner(x, rows)
  integer :: rows, x(rows, 0:1)
  corner = x(rows, 1)
end function

subroutine pairs(s, last)
  character(2) :: s(3)
  character(*) :: last
  last = s(3)
end subroutine

character(*) function filled(c)
  character :: c
  filled = repeat(c, len(filled))
end function

subroutine bracket(before, f, text)
  character(*) :: before, text
  character(*), external :: f
  text = before//f('y')//']'
end subroutine

real function at_two(f)
  real, external :: f
  at_two = f(2.0)
end function

real function cube(x)
  real :: x
  cube = x**3
end function

program sequence_association
  implicit none
  type point
    integer :: x, y
  end type
  integer, parameter :: primes(5) = [2, 3, 5, 7, 11]
  integer :: a(4, 3)
  integer, external :: corner
  real, external :: at_two, cube
  character(4), external :: filled
  character(3) :: triples(2) = ['abc', 'def'], last
  character(8) :: line
  type(point) :: points(3)
  intrinsic sqrt
  a = 0
  call number(3, a(2, :))
  if (any(a(2, :) /= [1, 2, 3]) .or. sum(a) /= 6) error stop 1
  call number(3, a(4, 1))
  if (a(4, 1) /= 1 .or. a(1, 2) /= 2 .or. a(2, 2) /= 3) error stop 2
  call number(12, a)
  if (corner(a, 3) /= 6 .or. corner(a(4:1:-1, 3), 2) /= 9 .or. corner(2*a, 1) /= 4) error stop 3
  if (corner(a([4, 1], 2), 1) /= 5 .or. corner(primes(a(2, 1)), 2) /= 11) error stop 4
  points = point(0, 0)
  call number(3, points%y)
  if (any(points%y /= [1, 2, 3]) .or. any(points%x /= 0)) error stop 5
  call pairs(triples, last)
  if (last /= 'ef') error stop 6
  if (filled('z')//'!' /= 'zzzz!') error stop 7
  call bracket('[', filled, line)
  if (line /= '[yyyy]') error stop 11
  if (at_two(cube) /= 8 .or. abs(at_two(sqrt)**2 - 2) > 1e-6) error stop 8
  call dense(a(1, :))
  if (any(a(1, :) /= [-1, -5, -9])) error stop 9
contains
  subroutine dense(x)
    integer, contiguous :: x(:)
    if (.not. is_contiguous(x)) error stop 10
    x = -x
  end subroutine
end program
