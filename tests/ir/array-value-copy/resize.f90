! RUN: %situ --passes=simplify,array-value-copy --verify-each --emit=ir %s | FileCheck %s

! CHECK-LABEL: func @append_
! CHECK-NOT:     fit
! CHECK:         remark name="resize"
! CHECK:         = resize
! CHECK-NOT:     release
! CHECK:         descriptor_store
subroutine append(h, x)
  real, allocatable :: h(:)
  h = [h, x]
end

! CHECK-LABEL: func @not_read_
! CHECK:         %[[NEW:.*]] = fit %[[OLD:[^,]*]],
! CHECK-NEXT:    release %[[OLD]], %[[NEW]]
subroutine not_read(h, b)
  real, allocatable :: h(:)
  real :: b(:)
  h = b
end

! The pointer may lead into the old storage, which must stay where it is.
! CHECK-LABEL: func @read_through_a_pointer_
! CHECK-NOT:     resize
! CHECK:         store
! CHECK:         release
subroutine read_through_a_pointer(h, p)
  real, allocatable, target :: h(:)
  real, pointer :: p(:)
  h = [h, p]
end

! Columns would move if their length changed.
! CHECK-LABEL: func @first_extent_changes_
! CHECK-NOT:     resize
! CHECK:         release
subroutine first_extent_changes(u)
  real, allocatable :: u(:, :)
  u = u(2:, :)
end

! A new allocation serves as the temporary.
! CHECK-LABEL: func @gather_
! CHECK:         if
! CHECK-NEXT:      buffer_alloc temporary
! CHECK:         } else {
! CHECK-NEXT:      do independent
subroutine gather(h, idx)
  real, allocatable :: h(:)
  integer :: idx(:)
  h = h(idx)
end
