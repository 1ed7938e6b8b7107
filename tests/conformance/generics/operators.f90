! An operator or assignment is the intrinsic one where that is defined, and otherwise one that an interface gives.
module money
  implicit none
  type amount
    integer :: cents
  end type
  interface operator(+)
    module procedure add, add_to_rows
  end interface
  interface operator(-)
    module procedure negate
  end interface
  interface operator(.eq.)
    module procedure same
  end interface
  interface operator(//)
    module procedure append_digit
  end interface
  interface operator(.twice.)
    module procedure twice
  end interface
  interface assignment(=)
    module procedure from_integer
  end interface
contains
  elemental type(amount) function add(a, b)
    type(amount), intent(in) :: a, b
    add%cents = a%cents + b%cents
  end function
  function add_to_rows(matrix, row) result(total)
    integer, intent(in) :: matrix(:, :), row(:)
    integer :: total(size(matrix, 1), size(matrix, 2))
    total = matrix + spread(row, 1, size(matrix, 1))
  end function
  elemental type(amount) function negate(a)
    type(amount), intent(in) :: a
    negate%cents = -a%cents
  end function
  elemental logical function same(a, b)
    type(amount), intent(in) :: a, b
    same = a%cents == b%cents
  end function
  function append_digit(text, digit) result(longer)
    character(*), intent(in) :: text
    integer, intent(in) :: digit
    character(len(text) + 1) :: longer
    longer = text // achar(iachar('0') + digit)
  end function
  integer function twice(i)
    integer, intent(in) :: i
    twice = 2 * i
  end function
  elemental subroutine from_integer(a, whole)
    type(amount), intent(out) :: a
    integer, intent(in) :: whole
    a%cents = 100 * whole
  end subroutine
end module

program operators
  use money
  implicit none
  type(amount) :: one, several(3)
  integer :: matrix(2, 2) = 1
  one = 1
  several = [1, 2, 3]
  several = -several + one
  if (.not. all(several == [amount(0), amount(-100), amount(-200)])) error stop 1
  if (any(matrix + [10, 20] /= reshape([11, 11, 21, 21], [2, 2]))) error stop 2
  if ('a' // 'b' // 1 // 'c' // 2 /= 'ab1c2') error stop 3
  if (.twice. 3**2 /= 36) error stop 4
end program
