! RUN: %situ --passes=simplify,array-value-copy --verify-each --emit=ir %s | FileCheck %s
! RUN: %situ -O1 --passes=simplify,array-value-copy --emit=ir %s | FileCheck %s --check-prefix=SMALL

! CHECK-LABEL: func @line_
! CHECK:         remark name="window"
! CHECK:         buffer_alloc {{.*}}contracted{{.*}} 4, 1, {{[0-9]+}} name="a window of a"
! CHECK-NOT:     buffer_alloc
subroutine line(a, n)
  real :: a(n)
  a(2:n-1) = a(:n-2) + a(3:)
end

! Columns do not depend on each other, so the window slides down each one.
! CHECK-LABEL: func @columns_
! CHECK:         do independent
! CHECK:           buffer_alloc {{.*}}contracted{{.*}} : ref<1 x 4
subroutine columns(u, n)
  real :: u(n, 3)
  u(2:n-1, :) = u(:n-2, :) + u(3:, :)
end

! CHECK-LABEL: func @periodic_
! CHECK:         name="a saved slice of u"
! CHECK:         name="a window of u"
! CHECK-NOT:     buffer_alloc
! A short loop skips the slice and the sliding.
! SMALL-LABEL: func @periodic_
! SMALL:         gt %{{.*}}, 1024
! SMALL:         contracted
! SMALL:         } else {
! SMALL-NEXT:      buffer_alloc {{.*}} name="a window of u"
subroutine periodic(u)
  real :: u(:, :)
  u = cshift(u, 1, 1) + cshift(u, -1, 1) + cshift(u, 1, 2) + cshift(u, -1, 2)
end

! The distance grows with the index.
! CHECK-LABEL: func @unbounded_
! CHECK:         remark name="temporary"
subroutine unbounded(a, n)
  real :: a(4*n)
  a(2:2*n:2) = a(1:n) + a(4:4*n:4)
end
