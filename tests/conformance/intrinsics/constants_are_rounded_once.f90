! A power or a mathematical function of constants is the real nearest to its exact value.
program constants_are_rounded_once
  implicit none
  real(8), parameter :: powers(*) = 10d0**[-307, -300, -25, 0, 100, 308]
  if (any(powers /= [1d-307, 1d-300, 1d-25, 1d0, 1d100, 1d308])) error stop 1
  if (10.0**(-30) /= 1e-30 .or. 10.0**37 /= 1e37) error stop 2
  if ((-2d0)**(-3) /= -0.125d0 .or. 2d0**(-1022) /= tiny(1d0)) error stop 3
  if ((1d0, 1d0)**(-4) /= -0.25d0 .or. (10d0, 0d0)**(-300) /= 1d-300) error stop 4
  if (gamma(11.0) /= 3628800 .or. gamma(20d0) /= 121645100408832000d0) error stop 5
  if (log10(1d-5) /= -5 .or. sinh(1d0) /= 1.1752011936438014569d0) error stop 6
end program
