! A function's result is finalised after the innermost construct that refers to it, however deep in an expression it
! is (F2018 7.5.6.3). Until then, what it owns can be reached through a pointer.
module handles
  implicit none
  integer :: closed = 0
  character(20) :: line
  type handle
    integer, pointer :: cell => null()
    integer, allocatable :: ballast(:)
  contains
    final :: close_it
  end type
contains
  impure elemental subroutine close_it(it)
    type(handle), intent(inout) :: it
    if (.not. associated(it%cell)) return
    closed = closed + it%cell
    line(20:) = '!'
    it%cell = -1
    deallocate(it%cell)
  end subroutine
  impure elemental type(handle) function plain(n)
    integer, intent(in) :: n
    allocate(plain%cell, source=n)
  end function
  type(handle) function opened(n)
    integer, intent(in) :: n
    allocate(opened%cell, source=n)
    opened%ballast = [n, n]
  end function
  function any_kind(n) result(it)
    integer, intent(in) :: n
    class(handle), allocatable :: it
    allocate(it)
    allocate(it%cell, source=n)
  end function
  function row(n) result(them)
    integer, intent(in) :: n
    type(handle) :: them(n)
    allocate(them(n)%cell, source=n)
  end function
  function grown(n) result(them)
    integer, intent(in) :: n
    class(handle), allocatable :: them(:)
    allocate(them(n))
    allocate(them(n)%cell, source=n)
  end function
  function cell_of(it) result(cell)
    class(handle), intent(in) :: it
    integer, pointer :: cell
    cell => it%cell
  end function
  integer function peek(it)
    class(handle), intent(in) :: it
    peek = it%cell + 1000*closed
  end function
  integer function last(them)
    class(handle), intent(in) :: them(:)
    last = peek(them(size(them)))
  end function
  subroutine expect_open(got, wanted)
    integer, intent(in) :: got, wanted
    if (got /= wanted .or. closed /= 0) error stop 1
  end subroutine
  subroutine expect_closed(total)
    integer, intent(in) :: total
    if (closed /= total) error stop 2
    closed = 0
  end subroutine
  subroutine leave_early(n, absent)
    integer, intent(in) :: n
    integer, intent(in), optional :: absent
    if (peek(opened(1)) == n) then
      return
    else if (.not. present(absent) .and. peek(any_kind(2)) == n) then
      call expect_open(n, 2)
      return
    else if (last(row(4)) == n) then
      call expect_open(n, 4)
      go to 10
    end if
    call expect_closed(7)
10  continue
  end subroutine
end module

program main
  use handles
  implicit none
  integer :: i, status
  integer, allocatable :: values(:)

  call expect_open(cell_of(opened(1)) + cell_of(any_kind(2)) + last(row(3)) + last(grown(4)), 10)
  call expect_closed(10)
  call expect_open(last(plain([1, 2])), 2)
  call expect_closed(3)
  associate (cell => cell_of(opened(5)))
    call expect_open(cell, 5)
  end associate
  call expect_closed(5)

  do i = peek(opened(1)), peek(opened(2))
    call expect_open(i, i)
  end do
  call expect_closed(3)
  select case (peek(any_kind(6)))
  case default
    call expect_open(0, 0)
  end select
  call expect_closed(6)
  call leave_early(1)
  call expect_closed(1)
  call leave_early(2)
  call expect_closed(3)
  call leave_early(4)
  call expect_closed(7)
  call leave_early(0)

  values = [(peek(opened(i)), peek(any_kind(i)), last(row(i)), last(grown(i)), i = 1, 3)]
  if (any(values /= [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3])) error stop 3
  call expect_closed(24)
  deallocate(values)
  allocate(values(peek(opened(2))), source=peek(any_kind(3)), stat=status)
  if (any(values /= [3, 3])) error stop 4
  call expect_closed(5)

  ! The record is padded with blanks before any result is finalised.
  write (line, '(9i2)') peek(opened(9)), (peek(opened(i)), last(grown(i)), i = 1, 2)
  if (line /= ' 9 1 1 2 2         !') error stop 5
  call expect_closed(15)
end program
