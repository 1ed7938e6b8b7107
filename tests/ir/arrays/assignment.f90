! An array assignment is a load, a loop of updates and a merge store, whether or not its sides overlap.
!
! RUN: %situ --passes=simplify --emit=ir %s | FileCheck %s --implicit-check-not=buffer_alloc

! Scalars are read before the loop, and extents that must conform are assumed equal.
! CHECK-LABEL: func @scaled_
! CHECK:         [[FACTOR:%[^ ]+]] = load {{.*}} : f32
! CHECK:         assume
! CHECK:         array_loop
! CHECK-NEXT:      [[X:%[^ ]+]] = array_fetch
! CHECK-NEXT:      mul {{.*}}[[FACTOR]]
! CHECK-NEXT:      array_update
! CHECK:         array_merge_store
subroutine scaled(a, b)
  real :: a(:), b(:)
  a = a(1)*b
end subroutine

! CHECK-LABEL: func @appended_
! CHECK:         [[OLD:%[^ ]+]] = descriptor_load allocatable
! CHECK:         [[NEW:%[^ ]+]] = fit [[OLD]]
! CHECK:         array_loop %
! CHECK-NEXT:      lt
! CHECK-NEXT:      if
! CHECK:         array_merge_store {{.*}} to [[NEW]]
! CHECK-NEXT:    release [[OLD]], [[NEW]]
! CHECK-NEXT:    descriptor_store [[NEW]]
subroutine appended(h, x)
  real, allocatable :: h(:)
  h = [h, x]
end subroutine

! Strings are updated by address.
! CHECK-LABEL: func @strings_
! CHECK:         array_loop
! CHECK:           array_modify
! CHECK:             copy
subroutine strings(s)
  character(8) :: s(10)
  s(2:) = s(:9)
end subroutine

! A vector subscript is a fetch.
! CHECK-LABEL: func @scattered_
! CHECK:         array_loop
! CHECK:           array_fetch {{.*}} : i32
! CHECK:           array_update
subroutine scattered(a, places)
  real :: a(:)
  integer :: places(:)
  a(places) = 0
end subroutine
