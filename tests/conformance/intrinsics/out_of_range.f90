! OUT_OF_RANGE tells whether a conversion would overflow. An infinity fits any real, and no integer.
program main
  use, intrinsic :: ieee_arithmetic
  implicit none
  logical, parameter :: folded(*) = [out_of_range([-129, -128, 127, 128], 1_1), out_of_range(127.5, 1_1), &
                                     out_of_range(127.5, 1_1, .true.), out_of_range(1d39, 1.0)]
  integer :: i(4) = [-129, -128, 127, 128]
  real :: x(4) = [-129.0, -128.5, 127.5, 128.0]
  real(8) :: infinity, nan
  infinity = ieee_value(nan, ieee_positive_inf)
  nan = ieee_value(nan, ieee_quiet_nan)
  if (any(folded .neqv. [.true., .false., .false., .true., .false., .true., .true.])) error stop 1
  if (any(out_of_range(i, 1_1) .neqv. folded(:4))) error stop 2
  if (any(out_of_range(i, 1_8)) .or. any(out_of_range(i, 1.0))) error stop 3
  if (any(out_of_range(x, 1_1) .neqv. folded(:4))) error stop 4
  if (.not. all(out_of_range(x, 1_1, round=i(1) < 0))) error stop 5
  if (any(out_of_range([infinity, nan], 1.0)) .or. .not. all(out_of_range([infinity, nan], 1))) error stop 6
  if (.not. out_of_range(x(1) * 1d38, 1.0) .or. out_of_range(x(1), 1d0)) error stop 7
  if (.not. out_of_range(x(4) * 2.0**24, 1) .or. out_of_range(-x(4) * 2.0**24, 1)) error stop 8
end program
