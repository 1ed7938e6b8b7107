! A function's result is not built in a variable before -fcheck has seen that it fits.
!
! RUN: %situ -O2 -fcheck=bounds %s -o %t && not %t 2>&1 | FileCheck %s
! CHECK: shapes do not conform
program result_larger_than_variable
  implicit none
  real, allocatable :: a(:)
  allocate (a(4))
  a(:) = ramp(10000000 + command_argument_count())
  print *, a
contains
  function ramp(n)
    integer, intent(in) :: n
    real :: ramp(n)
    integer :: i
    do i = 1, n
      ramp(i) = i
    end do
  end function
end program
