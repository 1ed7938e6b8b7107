! F2018 16.9.78 and 16.9.123-128: locations count from 1 whatever the bounds, and are 0 if nothing is found.
! Extremes of nothing are the far end of the range. NaNs are ignored, unless there is nothing else.
program extremes_and_locations
  use ieee_arithmetic, only: ieee_value, ieee_is_nan, ieee_quiet_nan, ieee_negative_inf
  implicit none
  integer :: zero
  zero = command_argument_count()
  call integers()
  call reals()
  call strings()
  call norms()
contains
  function place(v, back)
    integer, intent(in) :: v(:, :)
    logical, intent(in), optional :: back
    integer :: place(2)
    place = maxloc(v, back=back)
  end function

  subroutine integers()
    integer :: a(-1:1, 5:6), i
    integer(1) :: lowest(3)
    a = reshape([4, 9, 1, 1, 3, 9], [3, 2]) + zero
    if (any(maxloc(a) /= [2, 1]) .or. any(maxloc(a, back=.true.) /= [3, 2])) error stop 1
    if (any(minloc(a, a > 1) /= [2, 2]) .or. any(minloc(a, a > 9) /= 0)) error stop 2
    if (any(findloc(a, 1) /= [3, 1]) .or. any(findloc(a, 1, back=zero == 0, kind=2) /= [1, 2])) error stop 3
    if (any(findloc(a, 7) /= 0) .or. any(maxloc(a(:, 6:zero)) /= 0)) error stop 4
    if (any(place(a) /= [2, 1]) .or. any(place(a, .true.) /= [3, 2])) error stop 5
    lowest = -huge(lowest)
    lowest = lowest - 1_1
    if (maxloc(lowest, 1) /= 1 .or. maxval(lowest) /= lowest(1) .or. minval(lowest(:zero)) /= 127) error stop 6
    if (findloc(a(:, 5) > 5, .true., 1) /= 2 .or. findloc(a(:, 5) > 5, .false., 1, a(:, 5) < 4) /= 3) error stop 7
    if (maxloc(pack(a, a < 9), 1) /= 1 .or. minloc([(i, -i, i = 1, 3 + zero)], 1) /= 6) error stop 8
    if (findloc(cmplx(a(:, 6), 1), (3, 1), 1) /= 2 .or. findloc(a(:, 5), 9.0, 1) /= 2) error stop 9
  end subroutine

  subroutine reals()
    real :: nan, low, x(4)
    nan = ieee_value(nan, ieee_quiet_nan)
    low = ieee_value(low, ieee_negative_inf)
    x = [nan, 2.0, nan, -1.0]
    if (maxval(x) /= 2 .or. minval(x) /= -1 .or. maxloc(x, 1) /= 2 .or. minloc(x, 1) /= 4) error stop 11
    if (.not. ieee_is_nan(maxval(x(1:3:2))) .or. maxloc(x(1:3:2), 1) /= 1) error stop 12
    if (.not. ieee_is_nan(minval(x, x /= x)) .or. minloc(x, 1, [.false., .false., .true., .false.]) /= 3) error stop 13
    if (maxval(x(:zero)) /= -huge(x) .or. minval(x, x > 5) /= huge(x)) error stop 14
    if (maxval(pack(x, x > 5)) /= -huge(x)) error stop 15
    x = low
    if (maxval(x) /= low .or. maxloc(x, 1) /= 1 .or. maxloc(x, 1, back=.true.) /= 4) error stop 16
  end subroutine

  subroutine strings()
    character(3) :: s(2, 2)
    s = reshape(['fig', 'yam', 'ash', 'yam'], [2, 2])
    if (maxval(s) /= 'yam' .or. minval(s) /= 'ash' .or. minval(s, s > 'b') /= 'fig') error stop 21
    if (any(maxloc(s) /= [2, 1]) .or. any(maxloc(s, back=.true.) /= [2, 2])) error stop 22
    if (any(minval(s, 2) /= ['ash', 'yam']) .or. any(minloc(s, 2) /= [2, 1])) error stop 23
    if (maxval(s(:, :)(2:) // 'x') /= 'shx' .or. any(findloc(s, 'ash  ') /= [1, 2])) error stop 24
    if (maxval(s(:zero, :)) /= repeat(char(0), 3) .or. minval(s, s > 'z') /= repeat(char(255), 3)) error stop 25
  end subroutine

  subroutine norms()
    real :: x(2)
    real(8) :: y(2)
    x = [3, 4] + zero
    y = x
    if (norm2(x) /= 5 .or. norm2(x(:zero)) /= 0 .or. norm2(0*x) /= 0) error stop 31
    if (abs(norm2(x*1e30)/5e30 - 1) > 1e-6 .or. abs(norm2(y*1d300)/5d300 - 1) > 1d-14) error stop 32
  end subroutine
end program
