! RUN: %situ --passes=simplify,array-value-copy --verify-each --emit=ir %s | FileCheck %s

! CHECK-LABEL: func @reversal_
! CHECK:         remark name="swap"
! CHECK-NOT:     buffer_alloc
! CHECK:         %[[HALF:.*]] = div %{{.*}}, 2
! CHECK-NEXT:    do independent %{{.*}} = 0 < %[[HALF]]
subroutine reversal(a, n)
  real :: a(n)
  a = a(n:1:-1)
end

! Two loops over tiles, and two within a tile.
! CHECK-LABEL:   func @transposition_
! CHECK:           remark name="swap"
! CHECK-COUNT-4:   do independent
! CHECK-NOT:       buffer_alloc
subroutine transposition(u)
  real :: u(:, :)
  u = u + transpose(u)
end

! The bounds must start at 1 for the section to exist.
! CHECK-LABEL: func @unknown_lower_bound_
! CHECK:         remark name="swap"
subroutine unknown_lower_bound(p)
  real, pointer :: p(:)
  p = p(size(p):1:-1)
end

! Elements move in cycles of four.
! CHECK-LABEL: func @quarter_turn_
! CHECK:         remark name="temporary"
subroutine quarter_turn(u, n)
  real :: u(n, n)
  u = transpose(u(n:1:-1, :))
end

! CHECK-LABEL: func @reversal_with_a_neighbour_
! CHECK:         remark name="temporary"
subroutine reversal_with_a_neighbour(a, n)
  real :: a(n + 1)
  a(2:) = a(n+1:2:-1) + a(:n)
end

! Some iterations have no partner.
! CHECK-LABEL: func @not_square_
! CHECK-NOT:     remark name="swap"
! CHECK:         return
subroutine not_square(u, m, n)
  real :: u(:, :)
  u(:m, :n) = transpose(u(:n, :m))
end
