! STAT= tells a second allocation from a lack of memory.
program distinct_status_codes
  implicit none
  real, allocatable :: small(:), vast(:)
  integer :: again, no_memory

  allocate (small(1))
  allocate (small(1), stat=again)
  allocate (vast(2_8**60), stat=no_memory)
  if (again <= 0 .or. no_memory <= 0 .or. again == no_memory .or. allocated(vast)) error stop 1
end program
