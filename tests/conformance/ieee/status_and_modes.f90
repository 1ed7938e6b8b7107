! F2018 17.3 to 17.7: flags and modes are saved and set as a whole, and each way out of a procedure restores the caller's.
program status_and_modes
  use ieee_arithmetic
  implicit none
  logical, parameter :: supported(*) = [ieee_support_flag(ieee_inexact), ieee_support_halting(ieee_overflow), &
    ieee_support_rounding(ieee_to_zero, 1.0_16), .not. ieee_support_rounding(ieee_away), ieee_support_standard(1d0), &
    ieee_support_underflow_control(1.0), .not. ieee_support_underflow_control(1.0_10), ieee_up /= ieee_down]
  type(ieee_status_type) :: status
  type(ieee_modes_type) :: modes
  real :: small
  integer :: way
  if (.not. all(supported)) error stop 1
  call ieee_set_flag(ieee_all, .false.)
  call ieee_get_status(status)
  call ieee_get_modes(modes)
  call ieee_set_flag(ieee_overflow, .true.)
  call ieee_set_rounding_mode(ieee_to_zero)
  call ieee_set_rounding_mode(ieee_up, radix=10)
  call ieee_set_halting_mode(ieee_overflow, .true.)
  call ieee_set_underflow_mode(.false.)
  call expect_modes(ieee_to_zero, .true., .false., 2)
  small = tiny(small)
  if (small / 2 /= 0) error stop 3
  call ieee_set_modes(modes)
  call expect_modes(ieee_nearest, .false., .true., 4)
  if (small / 2 == 0 .or. is_signaling(ieee_overflow)) error stop 5
  call ieee_set_rounding_mode(ieee_down)
  call ieee_set_status(status)
  call expect_modes(ieee_nearest, .false., .true., 6)

  do way = 1, 3
    block
      logical(1) :: seen(3)
      call ieee_set_flag(ieee_usual, [.true., .false., .false.])
      call disturb(way)
      call ieee_get_flag(ieee_usual, seen)
      if (any(seen .neqv. [.true., .true., .false.])) error stop 7
      call expect_modes(ieee_nearest, .false., .true., 8)
    end block
  end do
contains
  subroutine expect_modes(rounding, halts, is_gradual, code)
    type(ieee_round_type), intent(in) :: rounding
    logical, intent(in) :: halts, is_gradual
    integer, intent(in) :: code
    type(ieee_round_type) :: mode
    logical :: halting(2), gradual
    call ieee_get_rounding_mode(mode, 2)
    call ieee_get_halting_mode([ieee_overflow, ieee_inexact], halting)
    call ieee_get_underflow_mode(gradual)
    if (mode /= rounding .or. any(halting .neqv. [halts, .false.]) .or. (gradual .neqv. is_gradual)) error stop code
  end subroutine

  ! Always false, since flags are quiet on entry.
  elemental logical function is_signaling(flag)
    type(ieee_flag_type), intent(in) :: flag
    call ieee_get_flag(flag, is_signaling)
  end function

  subroutine disturb(way)
    integer, intent(in) :: way
    real(10) :: zero
    zero = 0
    call ieee_set_flag(ieee_overflow, .false.)
    if (1 / zero < 0) error stop 9
    call ieee_set_halting_mode(ieee_usual, .true.)
    call ieee_set_rounding_mode(ieee_up)
    call ieee_set_underflow_mode(.false.)
    if (way == 1) return
    do
      if (way + zero == 2) return
      if (way == 3) exit
    end do
  end subroutine
end program
