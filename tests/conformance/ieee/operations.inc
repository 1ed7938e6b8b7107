! Checks of the elemental functions of IEEE_ARITHMETIC for the kind `wp`, with the flags that each may raise.
  type(ieee_class_type), parameter :: classes(*) = [ieee_signaling_nan, ieee_quiet_nan, ieee_negative_inf, &
    ieee_negative_normal, ieee_negative_subnormal, ieee_negative_zero, ieee_positive_zero, ieee_positive_subnormal, &
    ieee_positive_normal, ieee_positive_inf]
  type(ieee_round_type), parameter :: modes(*) = [ieee_nearest, ieee_away, ieee_up, ieee_down, ieee_to_zero]
  real(wp) :: x(10), nan, inf, eps, one
  logical :: seen(5)
  integer :: i
  one = 1
  eps = epsilon(one)
  call ieee_set_flag(ieee_all, .false.)
  x = ieee_value(one, classes)
  nan = x(2)
  inf = x(10)
  if (any(ieee_class(x) /= classes) .or. count(ieee_is_nan(x)) /= 2 .or. count(ieee_is_finite(x)) /= 6) error stop 1
  if (count(ieee_is_normal(x)) /= 4 .or. count(ieee_is_negative(x)) /= 4 .or. count(ieee_unordered(x, 1.0)) /= 2) error stop 2
  if (.not. all(ieee_signbit(ieee_copy_sign(x, -1d-300))) .or. any(ieee_signbit(x(7:)))) error stop 3
  if (any([ieee_quiet_lt(nan, one), ieee_quiet_le(nan, one), ieee_quiet_gt(one, nan), ieee_quiet_ge(nan, nan), &
           ieee_quiet_eq(nan, nan), .not. ieee_quiet_ne(nan, nan), .not. ieee_quiet_lt(one, inf)])) error stop 4
  if (ieee_next_up(huge(one)) /= inf .or. ieee_next_down(one) /= 1 - eps / 2) error stop 5
  if (ieee_next_up(x(7)) <= 0 .or. ieee_next_down(inf) /= huge(one)) error stop 6
  if (any(ieee_rint(-2.5_wp * one, modes) /= [-2, -3, -2, -3, -2]) .or. ieee_rem(7 * one, 2.0) /= -1) error stop 7
  if (any(ieee_int(2.5_wp * one, modes, 1) /= [2, 3, 3, 2, 2]) .or. ieee_int(-128 * one, ieee_up, 1) /= -128) error stop 8
  if (ieee_fma(1 + eps, 1 - eps, -one) /= -eps**2 .or. ieee_logb(x(8)) /= minexponent(one) - 2) error stop 9
  if (any([ieee_max_num(nan, one), ieee_min_num(one, nan), ieee_max_num_mag(-one, eps), ieee_min_num_mag(-inf, one)] /= &
          [1, 1, -1, 1]) .or. .not. ieee_is_nan(ieee_max(nan, one)) .or. .not. ieee_signbit(ieee_min(x(7), x(6)))) error stop 10
  if (ieee_next_after(one, 1 + epsilon(1.0_16)) /= 1 + eps .or. ieee_next_after(one, 1.0) /= 1) error stop 11
  if (ieee_scalb(one, 3_8) /= 8 .or. ieee_real(3, wp) /= 3 .or. .not. ieee_is_nan(ieee_next_after(one, nan))) error stop 12
  call ieee_get_flag(ieee_all, seen)
  if (any(seen)) error stop 13

  do i = 1, 8
    call ieee_set_flag(ieee_all, .false.)
    select case (i)
    case (1)
      if (ieee_scalb(one, 2_16**64) /= inf) error stop 14
    case (2)
      if (ieee_next_after(huge(one), inf) /= inf) error stop 15
    case (3)
      if (ieee_logb(x(7)) /= -inf) error stop 16
    case (4)
      if (ieee_signaling_eq(nan, one) .or. .not. ieee_signaling_ge(one, one)) error stop 17
    case (5)
      if (ieee_quiet_lt(x(1), one)) error stop 18
    case (6)
      if (ieee_int(127.5_wp * one, ieee_up, 1) /= 127) error stop 19
    case (7)
      if (.not. ieee_is_nan(ieee_rem(inf, one))) error stop 20
    case (8)
      if (ieee_rint(1.5_wp * one) /= 2) error stop 21
    end select
    call ieee_get_flag(ieee_all, seen)
    if (findloc(seen, .true., 1) /= index('ozixe', 'ooziiiie'(i:i))) error stop 22
  end do
