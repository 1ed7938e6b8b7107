! RUN: %situ --passes=simplify,array-value-copy --verify-each --emit=ir %s | FileCheck %s

! The whole row is read from its copy, which leaves the loops independent.
! CHECK-LABEL: func @row_
! CHECK:         remark name="saved slice"
! CHECK:         %[[ROW:.*]] = buffer_alloc temporary slice 4, 1, 1, 1, %{{.*}} name="a saved slice of u"
! CHECK:           store
! CHECK:         do independent
! CHECK-NEXT:      do independent
! CHECK-NOT:         select
! CHECK:             element %[[ROW]]
subroutine row(u, k)
  real :: u(:, :)
  u = u - spread(u(k, :), 1, size(u, 1))
end

! CHECK-LABEL: func @edge_
! CHECK:         remark name="saved slice"
! CHECK:         buffer_alloc temporary slice 4, 1, 2 name="a saved slice of a"
! CHECK:         select {{.*}} : ptr
subroutine edge(a)
  real :: a(:)
  a = cshift(a, -2)
end

! A scalar is loaded before the loop.
! CHECK-LABEL: func @one_element_
! CHECK-NOT:     buffer_alloc
! CHECK:         return
subroutine one_element(a, n)
  real :: a(n)
  a = [a(n), a(:n-1)]
end

! The row that is read changes from one iteration to the next.
! CHECK-LABEL: func @not_thin_
! CHECK-NOT:     saved slice
! CHECK:         return
subroutine not_thin(u, idx)
  real :: u(:, :)
  integer :: idx(:)
  u = 2*u(:, idx)
end
