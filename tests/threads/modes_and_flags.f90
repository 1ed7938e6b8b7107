! Every thread computes in the caller's rounding mode, and a flag that any of them raises reaches the caller.
! RUN: %situ -O2 -fparallel %s -o program && OMP_NUM_THREADS=3 ./program
module kernels
  implicit none
contains
  subroutine divide(a, b)
    real(8), intent(inout) :: a(:)
    real(8), intent(in) :: b(:)
    a = a / b
  end subroutine
end module

program modes_and_flags
  use ieee_arithmetic
  use kernels
  implicit none
  integer, parameter :: n = 2000000
  real(8), allocatable :: a(:), b(:)
  logical :: divided_by_zero
  integer :: i
  allocate (a(n), b(n))
  do i = 1, 3
    a = 1
    b = 3
    if (i == 2) b(n - 1) = 0
    if (i == 2) call ieee_set_rounding_mode(ieee_up)
    call ieee_set_flag(ieee_divide_by_zero, .false.)
    call divide(a, b)
    call ieee_get_flag(ieee_divide_by_zero, divided_by_zero)
    if (divided_by_zero .neqv. i == 2) error stop 1
    if (a(n) /= a(1) .or. (a(n) > 1 / 3d0 .neqv. i > 1)) error stop 2
  end do
end program
