! What fusion leaves of an array is explained by that, and not by the statement's own rung.
! RUN: %situ -O2 --explain -c %s | FileCheck %s
subroutine update(a, x, y)
  real :: a(:, :), x(:), y(:)
  ! CHECK:      storage: the result of outer
  ! CHECK-NEXT: reason: the loops that fill it and read it are fused
  a = a + outer(x, y)
contains
  function outer(x, y) result(z)
    real, intent(in) :: x(:), y(:)
    real :: z(size(x), size(y))
    integer :: j
    do j = 1, size(y)
      z(:, j) = x*y(j)
    end do
  end function
end subroutine
