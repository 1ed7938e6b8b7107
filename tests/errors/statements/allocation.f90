! ALLOCATE must be told the bounds and the length of each object, exactly once.
subroutine allocation()
  real :: fixed(3), x
  real, allocatable :: a(:)
  character(:), allocatable :: text
  character(3), allocatable :: word
  allocate (fixed(3)) ! error: 'fixed' is neither allocatable nor a pointer
  allocate (a) ! error: 'a' needs bounds
  allocate (a(2, 2)) ! error: has rank 1, but bounds are given for 2
  allocate (a(:)) ! error: needs 'upper' or 'lower:upper'
  allocate (text) ! error: has a deferred length
  allocate (a(3), source=1) ! error: cannot be allocated as integer(4)
  allocate (a(2), source=fixed) ! error: has 3 elements in dimension 1, but 2 are allocated
  allocate (a, source=fixed, mold=fixed) ! error: 'mold' is not allowed here
  allocate (a(3), stat=x) ! error: STAT= must be integer
  allocate (character(*) :: text) ! error: only for a dummy argument of assumed length
  allocate (character(4) :: word) ! error: 'word' has length 3
  deallocate (a(1)) ! error: must be a whole allocatable
end subroutine
