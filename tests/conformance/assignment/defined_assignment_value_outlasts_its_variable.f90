! Defined assignment passes its right-hand side as if in parentheses, by whatever way the subroutine reaches the variable.
module boxes
  implicit none
  type box
    integer, allocatable :: items(:)
    type(box), allocatable :: next
  contains
    procedure :: assign
    generic :: assignment(=) => assign
  end type
  type(box) :: global
  type(box), pointer :: watched => null()
contains
  recursive subroutine assign(to, from)
    class(box), intent(inout) :: to
    type(box), intent(in) :: from
    to%items = [0]
    global%items = [0]
    if (associated(watched)) watched%items = [0]
    if (allocated(to%next)) deallocate (to%next)
    to%items = from%items
    if (allocated(from%next)) then
      allocate (to%next)
      to%next = from%next
    end if
  end subroutine

  subroutine through_names()
    type(box) :: a, b
    type(box), target :: t
    type(box), pointer :: p
    allocate (a%next)
    a%items = [1]
    a%next%items = [2, 3]
    b = a
    if (any(b%next%items /= [2, 3])) error stop 1
    a = a%next
    if (any(a%items /= [2, 3]) .or. allocated(a%next)) error stop 2
    associate (left => a, right => a)
      left = a
      a = right
      left = right
    end associate
    if (any(a%items /= [2, 3])) error stop 3
    global%items = [4]
    a = global
    if (any(a%items /= [4])) error stop 4
    t%items = [5]
    p => t
    p = t
    watched => t
    a = t
    watched => null()
    if (any(a%items /= [5])) error stop 5
  end subroutine

  subroutine through_the_host()
    interface assignment(=)
      procedure take
    end interface
    type(box) :: held
    integer :: first
    held%items = [6]
    first = held
    if (first /= 6) error stop 6
  contains
    subroutine take(to, from)
      integer, intent(out) :: to
      type(box), intent(in) :: from
      held%items(1) = 0
      to = from%items(1)
    end subroutine
  end subroutine
end module

program main
  use boxes
  call through_names()
  call through_the_host()
end program
