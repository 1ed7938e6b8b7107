! GNU's elemental functions, and those of Fortran 2023, as constants and at run time.
program elemental_functions
  implicit none
  complex(8), parameter :: z = complex(1, 2.5d0)
  integer, parameter :: bits(3) = [and(12, 10), or(12, z'3'), xor(12, 10)]
  real(8), volatile :: one = 1
  integer :: position
  if (z /= (1d0, 2.5d0) .or. kind(complex(1, 2)) /= kind(1.0) .or. kind(complex(1_8, 2.0)) /= kind(1.0)) error stop 1
  if (realpart(z) /= 1 .or. imagpart(z) /= 2.5) error stop 2
  if (any(bits /= [8, 15, 6]) .or. kind(and(1_2, 1_8)) /= 8) error stop 3
  if (and(one > 0, .false.) .or. .not. or(one > 0, .false.) .or. xor(one > 0, .true.)) error stop 4
  if (int2(3.7) /= 3 .or. kind(int2(one)) /= 2 .or. int8(one*2d10) /= 20000000000_8) error stop 5
  if (abs(cotan(one)*tan(one) - 1) > 1d-15 .or. abs(cotand(45*one) - 1) > 1d-15 .or. cotand(90*one) /= 0) error stop 6
  if (dbesj0(one) /= bessel_j0(one) .or. besyn(2, one) /= bessel_yn(2, one)) error stop 7
  if (sinpi(one) /= 0 .or. cospi(one) /= -1 .or. abs(tanpi(one/4) - 1) > 1d-15 .or. sinpi(0.5) /= 1) error stop 8
  if (acospi(-one) /= 1 .or. asinpi(one) /= 0.5 .or. atanpi(one) /= 0.25 .or. atan2pi(one, -one) /= 0.75) error stop 9
  if (selected_logical_kind(9) /= 2 .or. selected_logical_kind(1000) /= -1) error stop 10
  position = 0
  call split('ab, c', ', ', position)
  if (position /= 3) error stop 11
  position = 4
  call split('ab, c', ', ', position)
  if (position /= 6) error stop 12
  call split('ab, c', ',', position, back=.true.)
  if (position /= 3) error stop 13
end program
