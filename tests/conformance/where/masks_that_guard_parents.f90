! F2018 11.1.8: a block that is not selected is not executed, so the subscripts in it may be anything: those of a
! structure whose component is an array too, and those of an actual argument.
module rows
  implicit none
  type row
    integer :: v(100)
  end type
  type(row) :: fixed(4)
  integer :: table(100,4)
contains
  subroutine put(column, length, i)
    integer, intent(in) :: length, i
    integer, intent(inout) :: column(length)
    column(i) = column(i) + i
  end

  subroutine update(chosen, k, grown, given, total)
    logical, intent(in) :: chosen(100)
    integer, value :: k
    type(row), allocatable, intent(inout) :: grown(:)
    type(row), intent(in) :: given(:)
    integer, intent(inout) :: total(100)
    integer :: i
    do i = 1, 100
      if (chosen(i)) fixed(k)%v(i) = i
    end do
    do i = 1, 100
      if (chosen(i)) call put(table(1,k), 100, i)
    end do
    do i = 1, 100
      if (chosen(i)) grown(k)%v(i) = 2*i
    end do
    do i = 1, 100
      if (chosen(i)) total(i) = given(k)%v(i)
    end do
    do i = 1, 100
      if (chosen(i)) call put(table(:,k), 100, i)
    end do
  end

  subroutine update_beyond(chosen, shift)
    logical, intent(in) :: chosen(100)
    integer, value :: shift
    integer :: i
    do i = 1, 100
      if (chosen(i)) call put(table, shift + 100, shift + i)
    end do
  end
end

program masks_that_guard_parents
  use rows
  implicit none
  type(row), allocatable :: grown(:)
  type(row) :: given(6)
  logical :: chosen(100)
  integer :: total(100), far, i

  far = 400000000 + command_argument_count()
  fixed = row(0)
  grown = fixed
  given = [(row(i), i = 1, 6)]
  table = 0
  total = 0
  chosen = far < 0
  call update(chosen, far, grown, given, total)
  call update(chosen, -far, grown, given, total)
  call update_beyond(chosen, far)
  if (any(table /= 0) .or. any(total /= 0)) error stop 1

  chosen(2::2) = .true.
  call update(chosen, 3, grown, given(6:1:-2), total)
  call update_beyond(chosen, 300)
  if (sum(fixed(3)%v) /= 2550 .or. sum(grown(3)%v) /= 5100 .or. sum(total) /= 100) error stop 2
  if (any(sum(table, 1) /= [0, 0, 5100, 17550])) error stop 3
end
