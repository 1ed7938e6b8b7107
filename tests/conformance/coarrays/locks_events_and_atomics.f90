! Locks and events keep their state, atomic subroutines give the old value, and a collective leaves one image's value.
! flags: -fcoarray=single
program main
  use iso_fortran_env
  implicit none
  type(lock_type) :: locks(2)[*]
  type(event_type) :: ready[*]
  integer(atomic_int_kind) :: counter[*], old
  logical(atomic_logical_kind) :: flag[*], was
  integer :: status, n, v(2)
  logical :: got
  character(60) :: message
  status = 5
  sync all (stat=status)
  sync images (*)
  sync images ([1], stat=n)
  sync memory
  if (status /= 0 .or. n /= 0) error stop 1
  lock (locks(2)[1], acquired_lock=got)
  message = ''
  lock (locks(2), stat=status, errmsg=message)
  if (.not. got .or. status /= stat_locked .or. message == '') error stop 2
  unlock (locks(2))
  lock (locks(2), stat=status)
  if (status /= 0) error stop 3
  only_one: critical
    event post (ready[1]); event post (ready); event post (ready)
  end critical only_one
  event wait (ready, until_count=2)
  call event_query(ready, n)
  if (n /= 1) error stop 4
  call atomic_define(counter[1], 12)
  call atomic_add(counter, 1)
  call atomic_fetch_and(counter, 6_8, old)
  call atomic_or(counter, 1); call atomic_xor(counter, 7)
  call atomic_ref(n, counter)
  if (old /= 13 .or. n /= 2) error stop 5
  call atomic_define(flag, .false.)
  call atomic_cas(flag, was, .false., .true.)
  call atomic_cas(counter, old, 3, 8)
  if (was .or. .not. flag .or. counter /= 2) error stop 6
  v = [3, 4]; status = 1
  call co_sum(v); call co_max(v(1), result_image=1); call co_reduce(v, add, stat=status)
  call least(v)
  if (any(v /= [3, 4]) .or. status /= 0) error stop 7
contains
  pure integer function add(a, b)
    integer, intent(in) :: a, b
    add = a + b
  end function
  subroutine least(x, stat)
    integer :: x(:)
    integer, optional :: stat
    call co_min(x, stat=stat)
  end subroutine
end program
