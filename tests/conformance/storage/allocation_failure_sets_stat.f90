! An ALLOCATE that cannot succeed sets STAT= and leaves the variable unallocated, also when its size overflows
! (F2018 9.7.4). An array with no elements always can.
program allocation_failure_sets_stat
  implicit none
  integer(8), parameter :: large = 2_8**32
  real(8), allocatable :: a(:, :, :)
  integer :: status
  allocate (a(large, large, 1), stat=status)
  if (status == 0 .or. allocated(a)) error stop 1
  allocate (a(large, 2**24, 1), stat=status)
  if (status == 0 .or. allocated(a)) error stop 2
  allocate (a(large, 0, large), stat=status)
  if (status /= 0 .or. .not. allocated(a)) error stop 3
  deallocate (a)
end program
