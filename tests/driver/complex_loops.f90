! Loops that multiply complex numbers keep the parts side by side in vectors, and give the bits of scalar code.
! RUN: %situ -O2 -march=x86-64-v3 -S %s -o - | FileCheck %s
! RUN: %situ -O0 %s -o slow && ./slow > expected
! RUN: %situ -O3 -ffp-model=strict %s -o fast && ./fast | cmp - expected
! CHECK-LABEL: MOD_butterfly
! CHECK: vfmadd{{.*}}pd {{.*}}%ymm
! CHECK-NOT: vunpck{{.*}}%ymm
! CHECK-LABEL: MOD_weigh
! CHECK: vfmadd{{.*}}ps {{.*}}%ymm
module m
  implicit none
contains
  subroutine butterfly(n, x, y, w)
    integer, intent(in) :: n
    complex(8), intent(inout) :: x(n), y(n)
    complex(8), intent(in) :: w
    complex(8) :: t
    integer :: i
    do i = 1, n
      t = x(i) - y(i)
      x(i) = x(i) + y(i)
      y(i) = -w*t
    end do
  end subroutine

  subroutine weigh(n, z, u, r)
    integer, intent(in) :: n
    complex, intent(inout) :: z(n)
    complex, intent(in) :: u(n)
    real, intent(in) :: r(n)
    z = u*z + conjg(u) + cmplx(r*aimag(u), real(z))
  end subroutine

  ! Each trip needs the one before, or goes backwards, or uses its index as a number.
  subroutine others(n, x, y, w)
    integer, intent(in) :: n
    complex(8), intent(inout) :: x(n), y(n)
    complex(8), intent(in) :: w
    integer :: i
    do i = 2, n
      x(i) = w*x(i-1) + x(i)
    end do
    y = w*x(n:1:-1) + y
    y(1:n:2) = w*y(1:n:2)
    x = x*[(cmplx(i, 1, 8), i = 1, n)]
  end subroutine
end module

program complex_loops
  use m
  implicit none
  integer :: i, n
  do n = 0, 11
    block
      complex(8) :: x(n), y(n)
      complex :: z(n)
      x = [(cmplx(1d0/i, i, 8), i = 1, n)]
      y = [(cmplx(i/7d0, -3d0/i, 8), i = 1, n)]
      z = cmplx(y)
      call butterfly(n, x, y, (0.6d0, 0.7d0))
      call weigh(n, z, cmplx(x), real(y, 4))
      call others(n, x, y, (0.3d0, -0.9d0))
      print '(*(z17))', x, y, z
    end block
  end do
end program
