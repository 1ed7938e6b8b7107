! MOVE_ALLOC gives one variable the storage that another had, in a loop and in a callee alike (F2018 16.9.137), and
! dummy arguments are distinct only within one call (F2018 15.5.2.13).
module fields
  implicit none
  real, allocatable :: old(:), new(:)
contains
  subroutine exchange()
    real, allocatable :: spare(:)
    call move_alloc(old, spare)
    call move_alloc(new, old)
    call move_alloc(spare, new)
  end subroutine

  subroutine add(total, term)
    real, intent(inout) :: total
    real, intent(in) :: term
    total = total + term
  end subroutine
end module

program swapped_arrays_stay_distinct
  use fields
  implicit none
  integer :: step, i
  allocate (old(100), new(100), source=0.0)
  do step = 1, 20
    do i = 1, 100
      new(i) = old(i) + 1
    end do
    call exchange()
    old(1) = old(1) + 1
  end do
  if (old(1) /= 40 .or. any(old(2:) /= 20) .or. new(1) /= 38) error stop 1
  do i = 1, 99
    call add(old(i + 1), old(i))
  end do
  if (old(100) /= 2020) error stop 2
end program
