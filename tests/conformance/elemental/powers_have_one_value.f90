! A power has one value for one pair of arguments, whether or not the compiler sees the exponent.
program powers_have_one_value
  implicit none
  integer, parameter :: n = 5003
  real(8) :: a(n), b(n)
  real :: s(n)
  complex(8) :: z(n), known(n)
  real(8), volatile :: p
  integer, volatile :: k

  call random_number(a)
  call random_number(b)
  a = a + 0.1d0
  s = real(a)
  z = cmplx(a, b, 8)
  p = 2
  if (any(a**p /= a**2d0) .or. any(s**real(p) /= s**2.)) error stop 1
  p = 0.5d0
  if (any(a**p /= a**0.5d0) .or. any(s**real(p) /= s**0.5)) error stop 2
  p = -1
  if (any(a**p /= a**(-1d0)) .or. any(s**real(p) /= s**(-1.))) error stop 3
  k = 2
  known = z**2
  if (any(z**k /= known)) error stop 4
  k = 5
  known = z**5
  if (any(z**k /= known)) error stop 5
  k = -3
  known = z**(-3)
  if (any(z**k /= known)) error stop 6
end program
