! F2018 9.7: ALLOCATE takes bounds and values from SOURCE= or MOLD=, STAT= reports what would otherwise stop the program,
! and local allocatables and INTENT(OUT) dummies are deallocated without being told.
program allocation_status
  implicit none
  integer, allocatable :: a(:), b(:), c(:, :), n
  integer, allocatable, target :: from(:), to(:)
  integer, pointer :: p(:)
  integer :: status, calls, model(-1:1)
  character(60) :: message
  model = [1, 2, 3]
  allocate (a, b, source=model)
  if (lbound(b, 1) /= -1 .or. any(a /= model) .or. any(b /= model)) error stop 1
  message = 'unchanged'
  deallocate (b, stat=status, errmsg=message)
  if (status /= 0 .or. message /= 'unchanged') error stop 2
  allocate (a(5), stat=status, errmsg=message)
  if (status == 0 .or. message == 'unchanged' .or. size(a) /= 3) error stop 3
  deallocate (b, stat=status)
  if (status == 0) error stop 4
  allocate (c(2_8**40, 2_8**40), stat=status)
  if (status == 0 .or. allocated(c)) error stop 5
  allocate (b, mold=a)
  if (lbound(b, 1) /= -1 .or. size(b) /= 3) error stop 6
  deallocate (a, b)
  calls = 0
  allocate (a(2), b(0:2), source=counted())
  if (calls /= 1 .or. any(a /= 1) .or. any(b /= 1)) error stop 7
  deallocate (a, b)
  allocate (a(4:6), source=2*model, stat=status)
  if (status /= 0 .or. a(6) /= 6) error stop 8
  allocate (b(5:1), c(0, 3))
  if (.not. allocated(b) .or. size(b) /= 0 .or. size(c) /= 0) error stop 9
  n = 4
  n = n + 1
  if (n /= 5 .or. boxed(n) /= 6) error stop 10

  allocate (from(2:3), source=7)
  allocate (to(10))
  p => from
  call move_alloc(from, to)
  p(3) = 8
  if (allocated(from) .or. lbound(to, 1) /= 2 .or. to(3) /= 8 .or. .not. associated(p, to)) error stop 11
  call move_alloc(from, to)
  if (allocated(to)) error stop 12
  call renew(a)
  if (any(a /= [9])) error stop 13
  call leave_early(.true.)
  call leave_early(.false.)
  allocate (p(2), source=3)
  deallocate (p)
  deallocate (p, stat=status)
  if (status == 0 .or. associated(p)) error stop 14
contains
  integer function counted()
    calls = calls + 1
    counted = calls
  end function
  function boxed(x)
    integer, intent(in) :: x
    integer, allocatable :: boxed
    boxed = x + 1
  end function
  subroutine renew(x)
    integer, allocatable, intent(out) :: x(:)
    if (allocated(x)) error stop 15
    x = [9]
  end subroutine
  subroutine leave_early(early)
    logical, intent(in) :: early
    real, allocatable :: work(:)
    if (allocated(work)) error stop 16
    allocate (work(100))
    if (early) return
    work = 0
  end subroutine
end program
