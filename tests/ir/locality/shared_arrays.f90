! RUN: %situ -O2 --print-after=locality -c %s -o %t.o | FileCheck %s
! RUN: %situ -O3 -march=native %s -o %t && %t

! Other threads can see a dummy, so it is held in lanes, and only what changed is written back. The trip's number is
! used only under the mask, so the strip ends early.
! CHECK-LABEL: func @last_trip_(
! CHECK:         local contracted
! CHECK:         leave
! CHECK:         [[CHANGED:%[0-9]+]] = ne
! CHECK-NEXT:    if [[CHANGED]] {
! CHECK-NEXT:      store
subroutine last_trip(x, last, n, trips)
  integer :: n, trips, last(:)
  real :: x(:)
  do k = 1, trips
    where (x(:) < n)
      x = 2*x
      last = k
    end where
  end do
end

! A mask that depends on the trip may hold again.
! CHECK-LABEL: func @rising_limit_(
! CHECK-NOT:     leave
! CHECK:         return
subroutine rising_limit(x, trips)
  integer :: trips
  real :: x(:)
  do k = 1, trips
    where (x < k) x = -0.0
  end do
end

program main
  interface
    subroutine last_trip(x, last, n, trips)
      integer :: n, trips, last(:)
      real :: x(:)
    end
    subroutine rising_limit(x, trips)
      integer :: trips
      real :: x(:)
    end
  end interface
  real :: x(100)
  integer :: last(100)
  x = [(i, i=1, 100)]
  last = -1
  call last_trip(x, last, 64, 20)
  if (any(last(64:) /= -1) .or. any(last(32:63) /= 1) .or. last(1) /= 6 .or. any(x < 64)) error stop 1
  x = [0., (i + 5., i=1, 99)]
  call rising_limit(x, 10)
  if (any(sign(1., x(:5)) > 0) .or. any(x(6:) /= [(i, i=10, 104)])) error stop 2
end
