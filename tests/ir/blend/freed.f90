! RUN: %situ -O3 --passes=simplify,independent-loops,blend --emit=ir %s | FileCheck %s
! The mask may be all that keeps the loop from a target that is gone.

! CHECK-LABEL: func @clear_
! CHECK: do independent
! CHECK-NOT: select
! CHECK: if
! CHECK: store i32(0)
! CHECK-NOT: select
subroutine clear(chosen, n)
  implicit none
  integer, intent(in) :: n
  logical, intent(in) :: chosen(:)
  integer, allocatable, target :: a(:)
  integer, pointer :: p(:)
  integer :: i
  allocate (a(n))
  call fill(a, n)
  p => a
  deallocate (a)
  do i = 1, n
    if (chosen(i)) p(i) = 0
  end do
end
