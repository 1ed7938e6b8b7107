! Loops, and the scopes that jumps need.
! RUN: %situ --emit=ir --passes= %s | FileCheck %s

! CHECK-LABEL: func @no_jumps_
! CHECK-NOT: {{ scope }}
! CHECK: do %[[I:.*]] = 2 < 11 {
! CHECK-NEXT: convert exact %[[I]] : i32
! CHECK-NOT: {{ scope }}
! CHECK: store i32(11), %i
subroutine no_jumps(a)
  real :: a(10)
  do i = 2, 10
    if (a(i) > 0) a(i) = 0
  end do
end subroutine

! A jump frees what the BLOCK owns, and so does its end.
! CHECK-LABEL: func @jump_out_
! CHECK: scope
! CHECK: deallocate
! CHECK-NEXT: leave
! CHECK: deallocate
subroutine jump_out(early)
  logical :: early
  block
    real, allocatable :: work(:)
    if (early) return
    call more()
  end block
end subroutine

! Each loop that is made of jumps ends at its last jump, and needs no state.
! CHECK-LABEL: func @two_loops_
! CHECK-NOT: local
! CHECK: {{^    }}loop
! CHECK: {{^  }}call @between_
! CHECK: {{^    }}loop
subroutine two_loops(n)
10 n = n/2
  if (n > 9) go to 10
  call between()
20 n = n - 1
  if (n > 0) go to 20
end subroutine

! The first subscript's loop is innermost.
! CHECK-LABEL: func @distinct_
! CHECK: do concurrent %{{.*}} = 1 < 5 {
! CHECK: do concurrent %{{.*}} = 1 < 4 {
subroutine distinct(a)
  real :: a(3, 4)
  do concurrent(i=1:3, j=1:4)
    block
      real :: t
      t = i + j
      a(i, j) = t
    end block
  end do
end subroutine
