! Subscripts, substrings and components must suit what they are applied to.
module shapes
  implicit none
  type cell
    integer :: counts(3)
    real, pointer :: link
    real, private :: secret
  end type
end module

subroutine designators(open_ended)
  use shapes
  implicit none
  type(cell) :: c, cells(4)
  integer :: i, a(3), m(3, 3), open_ended(2, *)
  real :: x
  character(3) :: s
  i = a(1, 2)           ! error: 'a' has rank 1, but is given 2 subscripts
  i = m(1)              ! error: 'm' has rank 2, but is given 1 subscript
  i = a(x)              ! warning: a real subscript is an extension
  a(:x) = 0             ! warning: a real bound or stride is an extension
  m = a(m)              ! error: a vector subscript must have rank 1
  a = a(1:3:0)          ! error: a stride cannot be zero
  a = a(a:)             ! error: must be a scalar
  i = a(4)              ! warning: subscript 4 is outside the bounds 1:3
  i = i(1)              ! error: 'i' is neither an array nor a function
  s = s(1)              ! error: a substring is written (first:last)
  i = a(1)(1:2)         ! error: only a string
  i = c%total           ! error: type(cell) has no component 'total'
  x = c%secret          ! error: the component 'secret' is private
  x = x%re              ! error: has no component 're'
  i = sum(cells%counts)      ! error: only one part of a designator can be an array
  i = sum(cells%counts(:))   ! error: only one part of a designator can be an array
  i = sum(cells%counts(2))
  x = sum(cells%link)   ! error: the pointer component 'link' cannot be taken from an array
  i = sum(open_ended)   ! error: needs an upper bound in its last dimension
  i = sum(open_ended(1, :))  ! error: needs an upper bound in its last dimension
  i = sum(open_ended(:, 1))
  i = cell              ! error: 'cell' is a type, not a value
end subroutine
