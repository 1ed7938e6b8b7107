! Sections whose step is known only at run time are compared by where they start within it.
! RUN: %situ -O2 --print-after=fuse -c %s -o %t.o | FileCheck %s
! RUN: %situ -O0 %s -o %t.0 && %t.0 > %t.want
! RUN: %situ -O2 %s -o %t && %t | diff - %t.want

! CHECK-LABEL: func @halves_(
! CHECK-NOT:     buffer_alloc
! CHECK:         do independent
! CHECK-NOT:     do {{.*}} = 0 <
! CHECK:         return
subroutine halves(a, n, k, half)
  integer :: a(n)
  integer, allocatable :: t(:)
  integer :: half
  t = 3*a(k + half::2*half)
  a(k + half::2*half) = a(k::2*half) - t
  a(k::2*half) = a(k::2*half) + t
end

! A whole step apart, or apart by something else, the two may meet.
! CHECK-LABEL: func @whole_step_(
! CHECK:         remark name="guarded"
subroutine whole_step(a, n, s, m)
  integer :: a(n), s
  a(1 + 2*s:n:s) = a(1:n - 2*s:s)
  a(1 + m:n:2*s) = a(1:n - m:2*s) + 1
end

! The step of a subscript may be zero.
! CHECK-LABEL: func @no_step_(
! CHECK-NOT:     do independent
! CHECK:         return
subroutine no_step(a, n, half)
  integer :: a(*), half
  do j = 0, n
    a(1 + j*(2*half)) = a(1 + half + j*(2*half))*2 + j
  end do
end

program main
  integer :: a(32)
  a = [(mod(i*i, 13), i=1, 32)]
  do i = 0, 2
    call halves(a, 32, 1 + i/2, 2**i)
    call whole_step(a, 32, i + 1, 2*i)
    call no_step(a, 5, i)
    print *, a
  end do
end
