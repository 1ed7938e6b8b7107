! The procedures of the IEEE modules check their arguments, and each module has only its own names.
module only_exceptions
  use ieee_exceptions, only: ieee_set_flag, ieee_get_status, ieee_support_halting
  use ieee_exceptions, only: ieee_set_rounding_mode ! error: ieee_set_rounding_mode
end module

program ieee
  use ieee_arithmetic
  implicit none
  type(ieee_modes_type) :: modes
  logical :: one, two(2)
  real :: x
  call ieee_get_flag(1, one) ! error: must be type(ieee_flag_type)
  call ieee_get_flag(ieee_all, one) ! error: must be an array
  call ieee_get_flag(ieee_all, two) ! error: shapes differ
  call ieee_get_flag(ieee_overflow, .true.) ! error: must be a variable
  call ieee_set_flag(ieee_overflow, two) ! error: must conform to 'flag'
  call ieee_set_rounding_mode(ieee_overflow) ! error: must be type(ieee_round_type)
  call ieee_set_status(modes) ! error: must be type(ieee_status_type)
  x = ieee_rint(x, 1) ! error: must be type(ieee_round_type)
  x = ieee_fma(x, x, 1d0) ! error: must be real(4) like the first
  one = ieee_up == ieee_quiet_nan ! error: '==' is not defined
contains
  pure subroutine changes_rounding
    call ieee_set_flag(ieee_overflow, .true.)
    call ieee_set_rounding_mode(ieee_up) ! error: pure
  end subroutine
end program
