! A value is not built in its destination before -fcheck, or the program itself, has seen that it fits.
!
! RUN: %situ -O2 -fcheck=bounds %s -o %t && not %t 2>&1 | FileCheck %s --check-prefix=RESULT
! RUN: %situ -O2 %s -o %t && not %t guarded 2>&1 | FileCheck %s --check-prefix=GUARDED
! RESULT: shapes do not conform
! GUARDED: no room
program checks_before_a_transfer
  implicit none
  real, allocatable :: a(:)
  integer :: n
  n = 10000000 + command_argument_count()
  allocate (a(4))
  if (command_argument_count() > 0) call guarded(a, n)
  a(:) = ramp(n)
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

  subroutine guarded(x, n)
    real, intent(out) :: x(:)
    integer, intent(in) :: n
    real :: work(n)
    integer :: i
    work = 1
    if (size(x) < n) error stop 'no room'
    do i = 2, n
      work(i) = work(i) + work(i - 1)
    end do
    x(:n) = work
  end subroutine
end program
