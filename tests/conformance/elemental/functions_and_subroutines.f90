! F2018 15.8: an elemental procedure is applied to corresponding elements; an impure one once to each, in
! array element order.
module functions_and_subroutines_procedures
  implicit none
  type text
    character(:), allocatable :: chars
  end type
  interface assignment(=)
    module procedure from_string, append
  end interface
  integer :: calls = 0
contains
  elemental subroutine from_string(t, s)
    type(text), intent(out) :: t
    character(*), intent(in) :: s
    t%chars = trim(s)
  end subroutine
  elemental subroutine append(t, other)
    type(text), intent(inout) :: t
    type(text), intent(in) :: other
    t%chars = t%chars // other%chars
  end subroutine
  elemental integer function plus(x, y)
    integer, value :: x
    integer, intent(in), optional :: y
    if (present(y)) x = x + y
    plus = x
  end function
  elemental function doubled(s)
    character(*), intent(in) :: s
    character(2*len(s)) :: doubled
    doubled = s // s
  end function
  impure elemental integer function numbered(x)
    integer, intent(in) :: x
    calls = calls + 1
    numbered = 10*x + calls
  end function
  impure elemental subroutine stamp(x)
    integer, intent(out) :: x
    calls = calls + 1
    x = calls
  end subroutine
  elemental subroutine add(x, y, old)
    integer, intent(inout) :: x
    integer, intent(in) :: y
    integer, intent(out), optional :: old
    if (present(old)) old = x
    x = x + y
  end subroutine
end module

program functions_and_subroutines
  use functions_and_subroutines_procedures
  implicit none
  integer :: a(3), m(2, 2), zero
  integer, allocatable :: missing(:)
  zero = command_argument_count()
  a = [1, 2, 3] + zero
  if (any(plus(a) /= a) .or. any(plus(5, a) /= a + 5) .or. any(plus(a, missing) /= a)) error stop 1
  if (any(forwarded(a) /= a) .or. any(forwarded(a, 2*a, 4) /= [7, 10, 13])) error stop 2
  a = numbered(a(3:1:-1))
  if (any(a /= [31, 22, 13])) error stop 3
  m = spread(numbered([1, 2]), 1, 2)
  if (any([m] /= [14, 14, 25, 25]) .or. calls /= 5) error stop 4
  call stamp(m(2:1:-1, :))
  if (any([m] /= [7, 6, 9, 8])) error stop 5
  call add(a, (a(3:1:-1)))
  call add(a, a(1) + 1, missing)
  call add(a(:2), [1, 2], m(1, :))
  if (any(a /= [90, 91, 89]) .or. any(m(1, :) /= 89)) error stop 6
  a = [1, 2, 3]
  call mvbits(a, 0, 2, a, [2, 3, 4])
  if (any(a /= [5, 18, 51])) error stop 7
  call strings()
contains
  function forwarded(x, y, z)
    integer, intent(in) :: x(3)
    integer, intent(in), optional :: y(:), z
    integer :: forwarded(3)
    forwarded = plus(plus(x, y), z)
  end function

  subroutine strings()
    character(2 + zero) :: s(2)
    type(text) :: t(2)
    s = ['a ', 'bc']
    if (len(doubled(s)) /= 4 .or. any(doubled(s) /= ['a a ', 'bcbc'])) error stop 11
    t = s
    t = t(2:1:-1)
    if (t(1)%chars /= 'abc' .or. t(2)%chars /= 'bca') error stop 12
    where (s > 'b') t = t(1)
    if (t(1)%chars /= 'abc' .or. t(2)%chars /= 'bcaabc') error stop 13
  end subroutine
end program
