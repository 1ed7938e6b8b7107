! A mathematical intrinsic in a constant expression agrees with its value at run time, in each type and kind.
program mathematics
  implicit none
  real, parameter :: cs = 0.6
  real(8), parameter :: cx = 0.6d0
  complex(8), parameter :: cz = (0.6d0, -0.3d0)
  real, parameter :: singles(*) = [sin(cs), cos(cs), tan(cs), asin(cs), acos(cs), atan(cs), exp(cs), log(cs), &
    log10(cs), sqrt(cs), erf(cs), gamma(cs), hypot(cs, 2.0), atan2(cs, -2.0), cs**cs, bessel_jn(2, cs)]
  real(8), parameter :: doubles(*) = [sin(cx), cos(cx), tan(cx), asin(cx), acos(cx), atan(cx), atan(cx, -2d0), &
    sinh(cx), cosh(cx), tanh(cx), asinh(cx), acosh(1 + cx), atanh(cx), exp(cx), log(cx), log10(cx), sqrt(cx), &
    erf(cx), erfc(cx), erfc_scaled(cx), erfc_scaled(100 * cx), gamma(cx), log_gamma(cx), hypot(cx, 2d0), abs(cz), &
    bessel_j0(cx), bessel_j1(cx), bessel_y0(cx), bessel_y1(cx), bessel_yn(2, cx), bessel_jn(1, 3, cx)]
  complex(8), parameter :: complexes(*) = [sin(cz), cos(cz), tan(cz), asin(cz), acos(cz), atan(cz), sinh(cz), &
    cosh(cz), tanh(cz), asinh(cz), acosh(cz), atanh(cz), exp(cz), log(cz), sqrt(cz)]
  real(8), parameter :: specifics(*) = [real(8) :: dsqrt(4d0), dabs(-1d0), amax1(1.0, 3.0), amin0(4, 5), &
    max1(5.5, 1.0), float(6), idint(7.9d0), idnint(7.5d0), isign(9, 1), alog10(1e10)]

  real, volatile :: s = cs
  real(8), volatile :: x = cx
  complex(8), volatile :: z = cz

  if (any(abs(singles / [sin(s), cos(s), tan(s), asin(s), acos(s), atan(s), exp(s), log(s), &
    log10(s), sqrt(s), erf(s), gamma(s), hypot(s, 2.0), atan2(s, -2.0), s**s, bessel_jn(2, s)] - 1) > 1e-6)) &
    error stop 1
  if (any(abs(doubles / [sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan(x, -2d0), &
    sinh(x), cosh(x), tanh(x), asinh(x), acosh(1 + x), atanh(x), exp(x), log(x), log10(x), sqrt(x), &
    erf(x), erfc(x), erfc_scaled(x), erfc_scaled(100 * x), gamma(x), log_gamma(x), hypot(x, 2d0), abs(z), &
    bessel_j0(x), bessel_j1(x), bessel_y0(x), bessel_y1(x), bessel_yn(2, x), bessel_jn(1, 3, x)] - 1) > 1d-14)) &
    error stop 2
  if (any(abs(complexes - [sin(z), cos(z), tan(z), asin(z), acos(z), atan(z), sinh(z), &
    cosh(z), tanh(z), asinh(z), acosh(z), atanh(z), exp(z), log(z), sqrt(z)]) > 1d-14)) error stop 3
  if (any(specifics /= [2, 1, 3, 4, 5, 6, 7, 8, 9, 10])) error stop 4
end program
