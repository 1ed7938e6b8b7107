! The standard forbids changing a variable that two dummies share, but programs swap a record with itself, or assign it
! to itself through a procedure. That must leave it whole.
module m
  implicit none
  type text
    character(:), allocatable :: raw
    integer, allocatable :: marks(:)
  end type
contains
  elemental subroutine swap(left, right)
    type(text), intent(inout) :: left, right
    type(text) :: held
    held = left
    left = right
    right = held
  end subroutine
  subroutine set(to, from)
    type(text), intent(inout) :: to
    type(text), intent(in) :: from
    to = from
  end subroutine
end module
program main
  use m
  implicit none
  type(text) :: x(2)
  x = [text('abc', [1]), text('de', [2, 3])]
  call swap(x, x)
  call set(x(2), x(2))
  if (x(1)%raw /= 'abc' .or. x(2)%raw /= 'de' .or. any(x(2)%marks /= [2, 3])) error stop 1
end program
