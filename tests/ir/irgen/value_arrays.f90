! An array that is passed by VALUE is copied, unless it is absent. gfortran has no such dummies.
! RUN: %situ -O0 %s -o %t && %t
! RUN: %situ -O3 %s -o %t && %t
program value_arrays
  implicit none
  integer :: a(3) = [1, 2, 3]
  integer, allocatable :: unallocated(:)
  if (total(a(3:1:-2)) /= 8 .or. total(unallocated) /= -1) error stop 1
  if (forward(a) /= 12 .or. forward() /= -1) error stop 2
  if (any(a /= [1, 2, 3])) error stop 3
contains
  integer function total(x)
    integer, optional, value :: x(:)
    total = -1
    if (.not. present(x)) return
    x = 2*x
    total = sum(x)
  end function
  integer function forward(x)
    integer, optional :: x(3)
    forward = total(x)
  end function
end program
