! An allocation keeps its identity when MOVE_ALLOC or a dummy argument hands it to another variable: pointers follow it
! (F2018 16.9.137), and whatever reaches the new owner reaches the data. A work array holds the values from before.
module hands
  implicit none
  type box
    real, allocatable :: v(:)
  end type
  real, allocatable :: first(:), second(:)
  real, allocatable, target :: left(:), right(:)
  real, pointer :: view(:)
  integer :: failures = 0
contains
  subroutine check(id, holds)
    integer, intent(in) :: id
    logical, intent(in) :: holds
    if (holds) return
    print *, 'failed', id
    failures = failures + 1
  end subroutine

  ! The loops keep these from being inlined.
  subroutine bump_view()
    integer :: i
    do i = 1, size(view)
      view(i) = view(i) + 10
    end do
  end subroutine

  subroutine bump_second()
    integer :: i
    do i = 1, size(second)
      second(i) = second(i) + 10
    end do
  end subroutine

  subroutine bump_right()
    integer :: i
    do i = 1, size(right)
      right(i) = right(i) + 10
    end do
  end subroutine

  subroutine bump(x)
    real, allocatable, target, intent(inout) :: x(:)
    integer :: i
    do i = 1, size(x)
      x(i) = x(i) + 10
    end do
  end subroutine

  subroutine hand_over(from, to)
    real, allocatable, target, intent(inout) :: from(:), to(:)
    do while (allocated(from))
      call move_alloc(from, to)
    end do
  end subroutine

  subroutine create(x, n)
    real, allocatable, intent(out) :: x(:)
    integer, intent(in) :: n
    allocate (x(n))
  end subroutine

  subroutine moved_into_target(n)
    integer, intent(in) :: n
    real, allocatable :: a(:)
    real, allocatable, target :: t(:)
    real :: w(n), r(n)
    allocate (a(n))
    call move_alloc(a, t)
    view => t(1:n - 1)
    t = 1
    w = 2*t
    call bump_view()
    r = w + 1
    call check(1, all(r == 3) .and. t(1) == 11)
  end subroutine

  subroutine allocated_as_dummy(n)
    integer, intent(in) :: n
    type(box), target :: t
    call create(t%v, n)
    view => t%v(:n - 1)
    t%v = 1
    t%v(1) = 2
    call bump_view()
    call check(2, t%v(1) == 12)
  end subroutine

  subroutine moved_between_globals(n)
    integer, intent(in) :: n
    real :: w(n), r(n)
    call move_alloc(first, second)
    w = 2*second
    call bump_second()
    r = w + 1
    call check(3, all(r == 3))
  end subroutine

  subroutine pointer_follows(n)
    integer, intent(in) :: n
    real, pointer :: p(:)
    real :: w(n), r(n)
    p => left
    call hand_over(left, right)
    w = 2*p
    right(:) = 5
    r = w + 1
    call check(4, all(r == 3))
    p(1) = 7
    call bump_right()
    call check(5, p(1) == 17)
    call bump(right)
    call check(6, p(1) == 27)
    right(2:n) = p(1:n - 1)
    call check(7, right(2) == 27 .and. all(right(3:) == 25))
  end subroutine

  subroutine pointer_follows_local(n)
    integer, intent(in) :: n
    real, allocatable, target :: a(:), b(:)
    real, pointer :: p(:)
    allocate (a(n), source=1.0)
    p => a
    call hand_over(a, b)
    p(1) = 2
    b(1) = 3
    call check(8, p(1) == 3)
  end subroutine

  ! F2018 15.5.2.4: while the procedure runs, a pointer reaches a TARGET dummy whatever its actual argument is.
  subroutine bump_through_pointer(x)
    real, target, intent(inout) :: x(:)
    view => x
    call bump_view()
  end subroutine

  real function sum_through_pointer(x)
    real, target, intent(in) :: x(:)
    view => x
    sum_through_pointer = sum_of_view()
  end function

  real function sum_of_view()
    integer :: i
    sum_of_view = 0
    do i = 1, size(view)
      sum_of_view = sum_of_view + view(i)
    end do
  end function

  subroutine target_dummy(n)
    integer, intent(in) :: n
    real :: a(n), total
    a = 1
    a(1) = 2
    call bump_through_pointer(a)
    call check(9, a(1) == 12)
    a = 1
    total = sum_through_pointer(a)
    a = a + 1
    call check(10, total == n .and. all(a == 2))
  end subroutine

  subroutine copied_between_statements(x, y, n)
    type(box), intent(inout) :: x, y
    integer, intent(in) :: n
    x%v(1:n) = 1
    y = x
    x%v(1:n) = x%v(1:n) + 2
  end subroutine

  subroutine copied_arrays(x, y, n)
    type(box), intent(inout) :: x(2), y(2)
    integer, intent(in) :: n
    x(1)%v(1:n) = 4
    y = x
    x(1)%v(1:n) = x(1)%v(1:n) + 2
  end subroutine

  subroutine swapped_in_a_loop(n)
    integer, intent(in) :: n
    real, allocatable :: a(:), b(:), spare(:)
    real :: w(n)
    integer :: step
    allocate (a(n), b(n), source=1.0)
    do step = 1, 5
      w = a + b
      call move_alloc(a, spare)
      call move_alloc(b, a)
      call move_alloc(spare, b)
      b = 0
      b = b + w
    end do
    call check(13, all(a == 8) .and. all(b == 13))
  end subroutine

  subroutine swapped_globals(n)
    integer, intent(in) :: n
    real, allocatable :: spare(:)
    real :: w(n), r(n)
    call move_alloc(first, spare)
    call move_alloc(second, first)
    call move_alloc(spare, second)
    w = 2*second
    call bump_second()
    r = w + first
    call check(14, all(r == 13))
  end subroutine

  subroutine associate_name_outlives_assignment(source)
    real, intent(in) :: source(:)
    real, allocatable :: a(:)
    a = source
    associate (part => a(2:))
      a = 2*source
      call check(15, all(part == 2*source(2:)))
    end associate
  end subroutine

  subroutine bounds_survive_assignment(source, n)
    real, intent(in) :: source(:)
    integer, intent(in) :: n
    real, allocatable :: a(:)
    allocate (a(0:n - 1))
    a = source
    call check(16, lbound(a, 1) == 0 .and. a(0) == source(1))
    a = source(2:)
    call check(17, lbound(a, 1) == 1 .and. a(1) == source(2))
  end subroutine
end module

program storage_changes_hands
  use hands
  implicit none
  type(box) :: x(2), y(2)
  integer :: n, i
  n = 1500 + command_argument_count()
  call moved_into_target(n)
  call allocated_as_dummy(n)
  allocate (first(n), left(n), x(1)%v(n), x(2)%v(n), source=1.0)
  call moved_between_globals(n)
  call pointer_follows(n)
  call pointer_follows_local(n)
  call target_dummy(n)
  x(1)%v = 0
  call copied_between_statements(x(1), y(1), n)
  call check(11, all(y(1)%v == 1) .and. all(x(1)%v == 3))
  call copied_arrays(x, y, n)
  call check(12, all(y(1)%v == 4) .and. all(x(1)%v == 6))
  call swapped_in_a_loop(n)
  allocate (first(n), source=1.0)
  call swapped_globals(n)
  call associate_name_outlives_assignment([(real(i), i=1, n)])
  call bounds_survive_assignment([(real(i), i=1, n)], n)
  if (failures /= 0) error stop 1
end program
