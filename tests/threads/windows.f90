! Windows and fused rows, cut into chunks and seams, give what the serial program gives.
! RUN: %S/same_bits.sh %situ %s %t -O3 -march=native
! RUN: %S/same_bits.sh %situ %s %t -O0
! RUN: %situ -O2 -fparallel --explain=all -c %s -o %t.o | FileCheck %s
module windows
  implicit none
contains
  ! CHECK-LABEL: u(2:n-1,2:m-1) =
  ! CHECK: parallel
  subroutine stencil(u)
    integer, intent(inout) :: u(:,:)
    integer :: n, m
    n = size(u,1); m = size(u,2)
    u(2:n-1,2:m-1) = mod(u(1:n-2,2:m-1) + 2*u(3:n,2:m-1) + 3*u(2:n-1,1:m-2) + 5*u(2:n-1,3:m), 1009)
  end subroutine

  ! CHECK-LABEL: a(4:n-2) =
  ! CHECK: parallel
  subroutine strip(a)
    integer, intent(inout) :: a(:)
    integer :: n
    n = size(a)
    a(4:n-2) = mod(a(1:n-5) + 3*a(6:n) + 7*a(3:n-3), 1009)
  end subroutine

  subroutine distant(a, k)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: k
    integer :: n
    n = size(a)
    a(k+1:n-k) = mod(a(1:n-2*k) + 3*a(2*k+1:n), 1009)
  end subroutine

  ! CHECK-LABEL: flux(:,0) = 1
  ! CHECK: parallel
  subroutine rows(h, v, total)
    integer, intent(inout) :: h(:,:), v(:,0:)
    integer, intent(out) :: total
    integer :: flux(size(h,1),0:size(h,2)), head(size(h,1),size(h,2)), m
    m = size(h,2)
    flux(:,0) = 1
    flux(:,m) = 2
    flux(:,1:m-1) = mod((h(:,1:m-1) + 2*h(:,2:m))*v(:,1:m-1), 101)
    h = modulo(h + flux(:,1:m) - 3*flux(:,0:m-1), 1009)
    head = mod(7*h + v(:,0:m-1)*v(:,1:m), 103)
    v(:,1:m-1) = modulo(v(:,1:m-1) + head(:,2:m) - 2*head(:,1:m-1), 1009)
    total = sum(v(:,1:m))
  end subroutine

  subroutine strips(x, k, total)
    integer, intent(inout) :: x(:)
    integer, intent(in) :: k
    integer, intent(out) :: total
    integer :: y(size(x)), n
    n = size(x)
    y = 4*x
    y(2:n) = y(2:n) + x(1:n-1)
    y(1:n-k) = y(1:n-k) + 3*x(k+1:n)
    x(2:n-1) = mod(y(1:n-2) + 2*y(3:n), 1009)
    total = sum(x)
  end subroutine

  ! CHECK-LABEL: u = mod(cshift(u, 1, 2)
  ! CHECK-NOT: serial
  ! CHECK-LABEL: a = mod(cshift(a, 2)
  subroutine periodic(u)
    integer, intent(inout) :: u(:,:)
    u = mod(cshift(u, 1, 2) + 2*cshift(u, -1, 2) + 3*cshift(u, 1, 1), 1009)
  end subroutine

  subroutine ring(a, k)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: k
    a = mod(cshift(a, 2) + 2*cshift(a, -3) + 5*a, 1009)
    a = mod(cshift(a, k) + 2*cshift(a, -k), 1009)
    a = mod(eoshift(a, 1) + 2*eoshift(a, -2, 7), 1009)
  end subroutine

  subroutine show(a, n)
    integer, intent(in) :: n, a(n)
    integer(8) :: hash
    integer :: i
    hash = 0
    do i = 1, n
      hash = modulo(31*hash + a(i), 2147483647_8)
    end do
    print '(a,2(1x,i0))', 'exact', n, hash
  end subroutine
end module

program main
  use windows
  implicit none
  integer, parameter :: lengths(*) = [1, 2, 5, 97, 98, 200, 259, 1000, 4099]
  integer, allocatable :: u(:,:), v(:,:), a(:)
  integer :: i, j, m, n, total
  do j = 1, size(lengths)
    m = lengths(j)
    do n = 3, 603, 300
      u = reshape([(mod(i*mod(i, 89), 1009), i = 1, n*m)], [n, m])
      v = reshape([(mod(i*mod(i, 53), 1009), i = 1, n*(m + 1))], [n, m + 1])
      call stencil(u)
      call stencil(u(n:1:-2,:))
      call show(u, size(u))
      call periodic(u)
      call rows(u, v, total)
      call show(u, size(u))
      call show(v, size(v))
      call show([total], 1)
    end do
    a = [(mod(i*mod(i, 97), 1009), i = 1, 7*m)]
    call strip(a)
    call show(a, size(a))
    do n = 0, 40, 13
      call distant(a, n)
      call ring(a, n)
      call strips(a, n, total)
      call show([a, total], size(a) + 1)
    end do
  end do
end program
