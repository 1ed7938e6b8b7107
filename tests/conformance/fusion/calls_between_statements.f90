! A procedure sees, and changes, variables as they are when it is called, however it reaches them: as arguments, by host
! or use association, through COMMON, a namelist or a procedure pointer.
! gfortran 16 fails checks 8 and 9: it builds a result in a module variable that the function reads.
module calls
  implicit none
  type cell
    integer :: value = 0
  end type
  integer :: shared(2000), count_of_calls = 0, failures = 0
  interface assignment(=)
    module procedure set_cell
  end interface
contains
  subroutine check(id, holds)
    integer, intent(in) :: id
    logical, intent(in) :: holds
    if (holds) return
    print *, 'failed', id
    failures = failures + 1
  end subroutine

  subroutine count_elements(x)
    integer, intent(in) :: x(:)
    integer :: i
    do i = 1, size(x)
      count_of_calls = count_of_calls + 1
    end do
  end subroutine

  subroutine only_the_size_is_used(n)
    integer, intent(in) :: n
    integer :: w(n), i, total
    total = 0
    count_of_calls = 0
    do i = 1, n
      w(i:i) = i
      total = total + w(i)
      call count_elements(w)
    end do
    call check(1, count_of_calls == n*n .and. total == n*(n + 1)/2)
  end subroutine

  subroutine only_the_size_of_elements(n)
    integer, intent(in) :: n
    integer :: w(n), i, total
    total = 0
    count_of_calls = 0
    do i = 1, n
      w(i) = i
      total = total + w(i)
      call count_elements(w)
    end do
    call check(2, count_of_calls == n*n .and. total == n*(n + 1)/2)
  end subroutine

  subroutine does_nothing(x)
    integer, intent(inout) :: x(:)
  end subroutine

  subroutine increments(x)
    integer, intent(inout) :: x(:)
    x = x + 1
    shared = shared + 1
  end subroutine

  subroutine through_a_procedure_argument(action, a)
    procedure(does_nothing) :: action
    integer, intent(inout) :: a(2000)
    integer :: w(2000), r(2000)
    a = 1
    shared = 1
    w = a + shared
    call action(a)
    r = w
    call check(3, all(r == 2) .and. all(a == 2))
  end subroutine

  elemental subroutine twice_over(x, y)
    integer, intent(inout) :: x, y
    if (y > 0) x = x + y
    if (x > 0) y = y + x
    x = x*y
  end subroutine

  impure elemental subroutine set_cell(to, from)
    type(cell), intent(inout) :: to
    integer, intent(in) :: from
    count_of_calls = count_of_calls + 1
    to%value = from + count_of_calls
  end subroutine

  pure function running_sums(x) result(sums)
    integer, intent(in) :: x(:)
    integer :: sums(size(x)), i
    sums = x
    do i = 2, size(x)
      sums(i) = sums(i) + sums(i - 1)
    end do
    sums = sums(size(x):1:-1)
  end function

  function reads_shared() result(r)
    integer :: r(2000), i
    r = 0
    do i = 1, 2000
      r(i) = shared(2001 - i)
    end do
  end function

  pure integer function first_shared(i)
    integer, intent(in) :: i
    first_shared = shared(1) + shared(i)
  end function

  subroutine elementals(n)
    integer, intent(in) :: n
    integer :: a(n), b(n), m(3, n), i
    type(cell) :: cells(n)
    a = 1
    b = 2
    call twice_over(a, b)
    call check(4, all(a == 15) .and. all(b == 5))
    count_of_calls = 0
    cells = b
    call check(5, count_of_calls == n .and. all(cells%value == [(5 + i, i=1, n)]))
    m = 1
    forall (i=2:n) m(:, i) = running_sums(m(:, i - 1))
    call check(6, all(m(1, 2:) == 3) .and. all(m(3, :) == 1))
    forall (i=1:n) a(i) = sum(running_sums(a(1:3)))
    call check(7, all(a == 90))
    shared = [(i, i=1, 2000)]
    shared = reads_shared()
    call check(8, all(shared == [(2001 - i, i=1, 2000)]))
    block
      integer :: w(2000)
      forall (i=1:2000) w(i) = first_shared(i)
      shared = w
    end block
    call check(9, all(shared == [(4001 - i, i=1, 2000)]))
  end subroutine

  subroutine apply(action)
    interface
      subroutine action()
      end subroutine
    end interface
    call action()
  end subroutine

  subroutine host_association(n)
    integer, intent(in) :: n
    integer :: a(n), w(n), r(n), ticket, i
    integer, allocatable :: grown(:)
    a = 1
    w = 2*a
    call apply(change)
    r = w + a
    call check(10, all(r == 7))
    ticket = 0
    w = next_ticket(a)
    r = w(n:1:-1)
    call check(11, ticket == n .and. all(r == [(n + 6 - i, i=1, n)]))
    call add_ticket(r)
    call check(12, ticket == 2*n .and. all(r == 2*n + 6))
    grown = a
    w = grown + 1
    call regrow()
    r = w
    call check(13, all(r == 6) .and. size(grown) == n + 1)
  contains
    subroutine change()
      a = 5
    end subroutine

    subroutine regrow()
      grown = [grown*0, 1]
    end subroutine

    impure elemental integer function next_ticket(x)
      integer, intent(in) :: x
      ticket = ticket + 1
      next_ticket = x + ticket
    end function

    impure elemental subroutine add_ticket(x)
      integer, intent(inout) :: x
      ticket = ticket + 1
      x = x + ticket
    end subroutine
  end subroutine

  subroutine storage_association()
    integer :: a(2000), b(2000), w(1999), r(1999), c(2000), i
    equivalence (a(2), b(1))
    common /block/ c
    a = [(i, i=1, 2000)]
    w = 2*a(1:1999)
    b(1:1999) = w
    r = a(1:1999)
    call check(14, r(1) == 1 .and. all(r(2:) == [(2*i, i=1, 1998)]))
    c = 1
    w = c(2:)
    call clear_block()
    r = w
    call check(15, all(r == 1) .and. all(c == 0))
  end subroutine

  subroutine input_and_output()
    integer :: a(3), w(3), r(3), trip
    character(60) :: text
    namelist /group/ a
    do trip = 1, 2
      a = trip
      w = 2*a
      text = '&group a(2)=9 /'
      read (text, nml=group)
      r = w + a
      call check(16, all(r == [3*trip, 2*trip + 9, 3*trip]))
      w = r + 1
      write (text, *) w
      w = 0
      read (text, *) w(1:2)
      call check(17, all(w == [r(1:2) + 1, 0]))
    end do
  end subroutine

  recursive subroutine recursion(a, depth)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: depth
    integer :: w(size(a))
    w = a + 1
    a = 0
    if (depth > 0) call recursion(a, depth - 1)
    a = a + w
  end subroutine

  function scaled(x, factor) result(r)
    integer, intent(in) :: x(:)
    integer, intent(in), optional :: factor(:)
    integer :: r(size(x)), i
    r = x
    do i = 1, 2
      if (present(factor)) r = r*factor
    end do
  end function

  subroutine optionals(a, factor)
    integer, intent(inout) :: a(:)
    integer, intent(in), optional :: factor(:)
    integer, allocatable :: none(:)
    a(::2) = scaled(a(::2), factor) + scaled(a(2::2), none)
  end subroutine
end module

subroutine clear_block()
  integer :: d(2000)
  common /block/ d
  d = 0
end subroutine

program calls_between_statements
  use calls
  implicit none
  integer :: n, a(2000)
  n = 1100 + command_argument_count()
  call only_the_size_is_used(n)
  call only_the_size_of_elements(n)
  call through_a_procedure_argument(increments, a)
  call elementals(n)
  call host_association(n)
  call storage_association()
  call input_and_output()
  a = 1
  call recursion(a, 3)
  call check(18, all(a == 5))
  call optionals(a)
  call check(19, all(a(::2) == 10))
  call optionals(a, a(2::2) - 3)
  call check(20, all(a(::2) == 45))
  if (failures /= 0) error stop 1
end program
