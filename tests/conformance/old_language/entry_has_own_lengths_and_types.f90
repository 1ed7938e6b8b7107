! A length is evaluated at the entry that is called, and local types serve every entry.
subroutine first(n, k)
  type tally
    integer :: calls = 0
  end type
  class(tally), allocatable, save :: seen
  character(len=n) :: text
  k = 0
entry other(k, n)
  if (.not. allocated(seen)) allocate (seen)
  select type (seen)
  type is (tally)
    seen%calls = seen%calls + 1
  end select
  k = 10 * len(text) + seen%calls
end subroutine
program main
  call first(3, k)
  if (k /= 31) error stop 1
  call other(k, 5)
  if (k /= 52) error stop 2
end program
