! F2018 15.5.2.4 and 15.5.2.13: a TARGET dummy can be reached through pointers during the call even if its actual is no
! target, and a pointer dummy can be reached by its actual's name too.
module aliases
  implicit none
  type box
    integer, allocatable :: items(:)
  end type
  type holder
    integer, pointer :: p => null()
  end type
  type(holder) :: held
  integer, pointer :: global => null()
  integer, target :: first = 1, second = 2
contains
  subroutine bump()
    global = global + 1
  end subroutine
  subroutine through_target(x)
    integer, target :: x
    global => x
    x = 10
    call bump()
    x = 2*x
  end subroutine
  integer function after_pointing(p)
    integer, pointer :: p
    global => first
    held%p => first
    p => second
    after_pointing = 10*global + held%p
  end function
  type(box) function filled(n)
    integer, intent(in) :: n
    allocate (filled%items(3), source=n)
  end function
end module

program aliases_are_honoured
  use aliases
  implicit none
  integer :: plain, i
  integer, pointer :: own
  type(box), target :: b
  call through_target(plain)
  if (plain /= 22) error stop 1
  if (after_pointing(global) /= 21) error stop 2
  if (after_pointing(held%p) /= 12) error stop 4
  if (seen_in_host(own) /= 2) error stop 5
  b = filled(5)
  global => b%items(2)
  do i = 1, 3
    b%items(2) = b%items(2)*2
    call bump()
  end do
  if (b%items(2) /= 47) error stop 3
contains
  integer function seen_in_host(p)
    integer, pointer :: p
    own => first
    p => second
    seen_in_host = own
  end function
end program
