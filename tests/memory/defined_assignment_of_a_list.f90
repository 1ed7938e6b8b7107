! A defined assignment that recurses over a list is given each node itself, not a copy of the rest of the list.
!
! RUN: %situ --emit=ir %s | FileCheck %s
! CHECK-LABEL: func {{.*}}MOD_assign
! CHECK-NOT:   the value of an expression
! CHECK-LABEL: func {{.*}}MOD_drop_first
! CHECK:       the value of an expression
module lists
  implicit none
  type node
    integer :: value = 0
    type(node), allocatable :: next
  contains
    procedure :: assign
    generic :: assignment(=) => assign
  end type
contains
  recursive subroutine assign(to, from)
    class(node), intent(out) :: to
    class(node), intent(in) :: from
    to%value = from%value
    if (loc(from%value) == 0) return ! its address may now be kept
    if (.not. allocated(from%next)) return
    allocate (to%next)
    associate (rest => from%next)
      to%next = rest
    end associate
  end subroutine

  subroutine drop_first(list)
    type(node), intent(inout) :: list
    list = list%next
  end subroutine
end module
