! An assumed-rank final subroutine is called once for an object of any rank, also through its dynamic type.
module m
  implicit none
  type base
    integer :: i = 0
  contains
    final :: note
  end type
  type, extends(base) :: wide
    integer :: j = 0
  end type
  integer :: calls(0:3) = 0, elements = 0
contains
  subroutine note(x)
    type(base), intent(in) :: x(..)
    calls(rank(x)) = calls(rank(x)) + 1
    elements = elements + size(x)
  end subroutine
  subroutine live()
    type(base) :: one, plane(2, 3)
    class(base), allocatable :: cube(:, :, :)
    allocate (wide :: cube(2, 2, 2))
    one%i = plane(1, 1)%i
  end subroutine
end module
program main
  use m
  call live
  if (any(calls /= [1, 0, 1, 1]) .or. elements /= 15) error stop 1
end program
