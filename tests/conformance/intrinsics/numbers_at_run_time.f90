! F2018 16.9: the numeric, mathematical and model functions, on arguments that are not constant.
program numbers_at_run_time
  implicit none
  real(8), volatile :: x, values(6)
  real, volatile :: y
  complex(8), volatile :: z
  integer, volatile :: i, j

  values = [-2.5d0, -1d0, -0.4d0, 0.49999999999999994d0, 1.5d0, 3d0]
  if (any(nint(values) /= [-3, -1, 0, 0, 2, 3]) .or. any(anint(values) /= [-3, -1, 0, 0, 2, 3])) error stop 1
  if (any(floor(values, 1) /= [-3, -1, -1, 0, 1, 3]) .or. any(ceiling(values, 8) /= [-2, -1, 0, 1, 2, 3])) error stop 2
  if (any(aint(values) /= [-2, -1, 0, 0, 1, 3]) .or. nint(values(6)*1d12, 8) /= 3000000000000_8) error stop 3
  i = -7
  j = 3
  if (mod(i, j) /= -1 .or. modulo(i, j) /= 2 .or. modulo(-i, -j) /= -2 .or. abs(i) /= 7) error stop 4
  if (sign(i, j) /= 7 .or. sign(j, i) /= -3 .or. sign(i, j - 3) /= 7 .or. sign(i, i) /= -7) error stop 5
  if (dim(i, j) /= 0 .or. dim(j, i) /= 10 .or. max(i, j, 2) /= 3 .or. min(j, 0, i) /= -7) error stop 6
  x = -5.5d0
  if (mod(x, 2d0) /= -1.5d0 .or. modulo(x, 2d0) /= 0.5d0 .or. dim(1d0, x) /= 6.5d0 .or. sign(2d0, x) /= -2) error stop 7
  z = cmplx(j, 4, 8)
  if (abs(z) /= 5 .or. aimag(z) /= 4 .or. conjg(z) /= (3, -4) .or. abs(sqrt(z) - (2, 1)) > 1d-15) error stop 8
  if (abs(exp(log(z)) - z) > 1d-14 .or. abs(sin(asin(z)) - z) > 1d-14 .or. abs(tanh(atanh(z)) - z) > 1d-13) error stop 9

  x = 0.5d0
  call near([sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, -2d0), hypot(x, 2d0), sqrt(x)], &
            [sin(.5d0), cos(.5d0), tan(.5d0), asin(.5d0), acos(.5d0), atan(.5d0), atan2(.5d0, -2d0), hypot(.5d0, 2d0), &
             sqrt(.5d0)], 10)
  call near([sinh(x), cosh(x), tanh(x), asinh(x), acosh(x + 1), atanh(x), exp(x), log(x), log10(x)], &
            [sinh(.5d0), cosh(.5d0), tanh(.5d0), asinh(.5d0), acosh(1.5d0), atanh(.5d0), exp(.5d0), log(.5d0), &
             log10(.5d0)], 11)
  call near([erf(x), erfc(x), erfc_scaled(x), erfc_scaled(400*x), gamma(x), log_gamma(x)], &
            [0.5204998778130465d0, 0.4795001221869535d0, 0.6156903441929259d0, 2.820912657212046d-3, &
             1.772453850905516d0, 0.5723649429247001d0], 12)
  call near([bessel_j0(x), bessel_j1(x), bessel_jn(j, x), bessel_y0(x), bessel_y1(x), bessel_yn(j, x)], &
            [0.9384698072408129d0, 0.2422684576748739d0, 2.563729994587244d-3, -0.4445187335067066d0, &
             -1.471472392670243d0, -42.05949430472388d0], 13)
  call near([sind(60*x), cosd(-480*x), tand(270*x)], [0.5d0, -0.5d0, -1d0], 14)

  y = -12
  if (exponent(y) /= 4 .or. fraction(y) /= -0.75 .or. scale(y, j) /= -96 .or. set_exponent(y, 1_1) /= -1.5) error stop 15
  if (spacing(y) /= 8*epsilon(y) .or. rrspacing(y) /= 0.75*2.0**24 .or. spacing(x) /= epsilon(x)/2) error stop 16
  if (nearest(y, x) /= y + spacing(y) .or. nearest(x, y) /= x - epsilon(x)/4) error stop 17
  y = 0
  if (exponent(y) /= 0 .or. fraction(y) /= 0 .or. spacing(y) /= tiny(y) .or. rrspacing(y) /= 0) error stop 18
  if (nearest(y, 1.0) <= 0 .or. spacing(y + 2*tiny(y)) /= tiny(y)) error stop 19

  if (selected_int_kind(j) /= selected_int_kind(3) .or. selected_int_kind(100*j) /= -1) error stop 20
  if (selected_real_kind(4*j) /= kind(x) .or. selected_real_kind(r=j) /= kind(y)) error stop 21
  if (selected_real_kind(100*j, 10000*j) /= -3 .or. selected_real_kind(j, radix=j) /= -5) error stop 22
contains
  subroutine near(actual, expected, code)
    real(8), intent(in) :: actual(:), expected(:)
    integer, intent(in) :: code
    if (.not. all(abs(actual - expected) <= 1d-14*abs(expected))) error stop code
  end subroutine
end program
