! RUN: %situ -O2 --print-after=specialize -c %s -o %t.o | FileCheck %s
! RUN: %situ -O2 %s -o %t && %t

! A short count of an inner loop is worth a copy. One that the callee changes, or that may have changed, is not fixed.
! CHECK-LABEL: func @MAIN__(
! CHECK:         call @smooth_.copy
! CHECK:         call @smooth_ %
! CHECK:         call @count_down_ %
! CHECK-LABEL: func @smooth_.copy(
! CHECK:         do %{{.*}} = -2 < 3
program main
  integer :: a(40), b(40), radius
  a = 1
  b = 0
  call smooth(40, 2, a, b)
  if (sum(b) /= 5*36) stop 1
  radius = 2
  call count_down(1, radius)
  call smooth(size(a) - radius, radius, a, b)
  if (sum(b) /= 5*36 + 3*37) stop 2
  radius = 3
  call count_down(2, radius)
  if (radius /= 0) stop 3
end

subroutine smooth(n, radius, a, b)
  integer :: radius, a(n), b(n)
  do i = 1 + radius, n - radius
    do k = -radius, radius
      b(i) = b(i) + a(i + k)
    end do
  end do
end

subroutine count_down(times, left)
  integer :: times
  do i = 1, times
    do k = 1, left, 2
      left = left - 1
    end do
  end do
end
