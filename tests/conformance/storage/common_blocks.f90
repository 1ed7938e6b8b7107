! F2018 8.10.2: units share a COMMON block by position, whatever they call its parts; BLOCK DATA initialises it.
block data defaults
  integer :: counts(3)
  real :: factor
  common /settings/ counts, factor
  data counts /1, 2, 3/, factor /0.5/
end block data

module view
  integer :: first, rest(2)
  real :: scale
  common /settings/ first, rest, scale
end module

subroutine fill_blank()
  common values(4)
  values = [1.0, 2.0, 3.0, 4.0]
end subroutine

subroutine double_rest()
  use view
  rest = 2 * rest
end subroutine

program common_blocks
  integer :: a, b, c, overlay(2)
  common /settings/ a, b // x
  common /settings/ c, f
  common y
  equivalence (overlay(1), b)
  if (a /= 1 .or. b /= 2 .or. c /= 3 .or. f /= 0.5) error stop 1
  call double_rest()
  if (any(overlay /= [4, 6])) error stop 2
  overlay(2) = 9
  if (c /= 9) error stop 3
  call fill_blank()
  if (x /= 1 .or. y /= 2) error stop 4
end program
