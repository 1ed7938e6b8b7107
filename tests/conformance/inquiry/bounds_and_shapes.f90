! F2018 16.9.109: only a whole array has lower bounds other than 1. SIZE, SHAPE and the bounds take any
! expression, and a DIM that is known only at run time.
program bounds_and_shapes
  implicit none
  type holder
    integer :: v(4:6)
  end type
  integer, target :: a(-2:1, 3:4)
  integer, pointer :: p(:, :)
  type(holder) :: h(0:1)
  integer :: two
  two = 2 + command_argument_count()
  a = 0
  if (lbound(a, two) /= 3 .or. ubound(a, two - 1, 8) /= 1 .or. size(a, two) /= 2) error stop 1
  if (any(lbound(a(:, :two + 2)) /= 1) .or. any(ubound(a(::two, :) + 1) /= 2)) error stop 2
  if (lbound(h(two - 1)%v, 1) /= 4 .or. any(lbound(h(:two - 1)%v(5)) /= 1)) error stop 3
  p(5:, two:) => a(1:-2:-two, :)
  if (any(lbound(p) /= [5, 2]) .or. any(ubound(p) /= [6, 3]) .or. any(lbound((p)) /= 1)) error stop 4
  if (is_contiguous(p) .or. .not. is_contiguous(a(:, 3:two + 1)) .or. is_contiguous(a(:two - 2, :))) error stop 5
  if (size(shape(two)) /= 0 .or. any(shape(spread(transpose(p(:5, :)), two, 7), 2) /= [2, 7, 1])) error stop 6
  call assumed(a, a)
  call assumed(a, a, two)
contains
  subroutine assumed(x, y, dim)
    integer, intent(in) :: x(0:, :), y(two, -1:*)
    integer, intent(in), optional :: dim
    if (any(lbound(x) /= [0, 1]) .or. any(ubound(x) /= [3, 2])) error stop 11
    if (any(lbound(y) /= [1, -1]) .or. size(y, 1) /= 2 .or. size(y(:, :1)) /= 6) error stop 12
    if (size(x, dim) /= merge(2, 8, present(dim))) error stop 13
  end subroutine
end program
