! F2018 15.5.2.3: a VALUE dummy is a copy, whatever its type, and so is an argument in parentheses. Interoperable
! procedures take and return structures of any size.
module by_value
  use iso_c_binding
  implicit none
  type, bind(c) :: mixed
    real(c_float) :: x, y
    integer(c_short) :: n
  end type
  type, bind(c) :: large
    real(c_double) :: x(5)
  end type
  type bag
    integer, allocatable :: items(:)
  end type
  integer :: shared = 1
contains
  type(mixed) function swapped(m) bind(c)
    type(mixed), value :: m
    m = mixed(m%y, m%x, -m%n)
    swapped = m
  end function
  type(large) function scaled(a, b, c, d, e, m, l) bind(c)
    integer(c_int), value :: a, b, c, d, e
    type(mixed), value :: m
    type(large), value :: l
    l%x = l%x*(a + b + c + d + e + m%n)
    scaled = l
  end function
  character(kind=c_char) function following(c) bind(c)
    character(kind=c_char), value :: c
    following = achar(iachar(c) + 1)
  end function
  integer function emptied(b, s, z)
    type(bag), value :: b
    character(3), value :: s
    complex, value :: z
    emptied = sum(b%items) + index(s, 'c') + int(aimag(z))
    b%items = 0
    s = ''
    z = 0
  end function
  integer function before_change(n)
    integer, value :: n
    shared = shared + 1
    before_change = n
  end function
  subroutine reverse(from, to)
    character(*), intent(in) :: from
    character(*), intent(inout) :: to
    integer :: i
    do i = 1, len(from)
      to(i:i) = from(len(from) + 1 - i:len(from) + 1 - i)
    end do
  end subroutine
end module

program value_dummies_are_copies
  use by_value
  implicit none
  type(mixed) :: m, n
  type(large) :: k, l
  type(bag) :: b
  character(3) :: s = 'abc'
  complex :: z = (0, 10)
  m = mixed(1, 2, 3)
  n = swapped(m)
  if (n%x /= 2 .or. n%y /= 1 .or. n%n /= -3 .or. m%x /= 1) error stop 1
  k%x = [1, 2, 3, 4, 5]
  l = scaled(1, 1, 1, 1, 1, m, k)
  if (any(l%x /= 8*k%x) .or. k%x(5) /= 5) error stop 2
  if (following('a') /= 'b') error stop 3
  b%items = [100, 200]
  if (emptied(b, s, z) /= 313) error stop 4
  if (s /= 'abc' .or. z /= (0, 10)) error stop 5
  if (before_change(shared) /= 1) error stop 6
  call reverse((s), s)
  if (s /= 'cba') error stop 7
end program
