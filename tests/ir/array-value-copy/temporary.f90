! RUN: %situ --passes=simplify,array-value-copy --verify-each --emit=ir %s | FileCheck %s
! The temporary holds the section, and the copy back recomputes what the statement cannot have changed.

! CHECK-LABEL: func @section_only_
! CHECK:         buffer_alloc temporary 4, 1, 10 name="the new values of a"
! CHECK-NOT:     buffer_alloc
subroutine section_only(a, idx, b)
  real :: a(1000), b(10)
  integer :: idx(10)
  where (b > 0) a(idx) = a(1:10)
end

! CHECK-LABEL: func @mask_and_subscripts_read_the_target_
! CHECK:         buffer_alloc temporary 1, 1, 10 name="the new values of a (mask)"
! CHECK:         buffer_alloc temporary 8, 1, 10 name="the new values of a (subscripts)"
subroutine mask_and_subscripts_read_the_target(a)
  integer :: a(10), i
  forall (i = 1:10, a(i) > 0) a(a(i)) = i
end

! CHECK-LABEL: func @counter_is_recomputed_
! CHECK-NOT:     (subscripts)
! CHECK:         name="the new values of a"
! CHECK-NOT:     (subscripts)
subroutine counter_is_recomputed(a, m, k)
  real :: a(10)
  logical :: m(10)
  a(:k) = pack(a(10:1:-1), m)
end

! Rounding could differ the second time, so a mask that does arithmetic is stored.
! CHECK-LABEL: func @inexact_mask_
! CHECK:         name="the new values of a (mask)"
subroutine inexact_mask(a, idx, b)
  real :: a(10), b(10)
  integer :: idx(10)
  where (exp(b) > 2) a = a(idx)
end

! CHECK-LABEL: func @triangle_
! CHECK:         allocate temporary {{.*}} name="the new values of u"
! CHECK:         resize
! CHECK:         deallocate
subroutine triangle(u, idx, n)
  real :: u(n, n)
  integer :: idx(n)
  forall (j = 1:n) u(:j, j) = u(:j, idx(j))
end
