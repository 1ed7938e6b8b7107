! RUN: %situ --passes=simplify,array-value-copy --verify-each --emit=ir %s | FileCheck %s

! One direction is always safe, so there is no third version.
! CHECK-LABEL: func @offsets_
! CHECK:         remark name="guarded"
! CHECK-NOT:     buffer_alloc
! CHECK:         } else {
! CHECK-NOT:     buffer_alloc
subroutine offsets(a, i, j, m)
  real :: a(*)
  a(i:i+m) = a(j:j+m)
end

! CHECK-LABEL: func @pointers_
! CHECK:         remark name="guarded"
! CHECK:         if cold
! CHECK-NEXT:      buffer_alloc temporary
! CHECK-NEXT:      do independent cold
! CHECK-COUNT-3: } else {
! CHECK-NEXT:      do independent %
subroutine pointers(p, q)
  real, pointer :: p(:), q(:)
  p = p + q
end

! CHECK-LABEL: func @dummies_need_no_test_
! CHECK:         remark name="in place"
subroutine dummies_need_no_test(p, q)
  real :: p(:), q(:)
  p = p + q
end

! Only a loop of one iteration would pass a test.
! CHECK-LABEL: func @hopeless_
! CHECK:         remark name="temporary"
subroutine hopeless(a, idx)
  real :: a(:)
  integer :: idx(:)
  a = a(idx)
end

! Each element may point anywhere, so there are no two ranges to compare.
! CHECK-LABEL: func @pointer_in_each_element_
! CHECK:         remark name="temporary"
subroutine pointer_in_each_element(a, links)
  type link
    sequence
    real, pointer :: to
  end type
  real, target :: a(:)
  type(link) :: links(:)
  forall (i = 1:size(a)) a(i) = links(i)%to
end
