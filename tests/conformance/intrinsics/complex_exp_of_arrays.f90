! F2018 16.9.74: EXP of a complex array, also where exp of the real part alone would overflow.
program complex_exp_of_arrays
  implicit none
  complex(8), allocatable :: z(:), w(:)
  complex, allocatable :: single(:)
  real(8) :: far
  integer :: i
  z = [(cmplx(0.3d0*i - 5, 1.7d0*i - 17, 8), i = 1 + command_argument_count(), 40)]
  w = exp(z)
  if (any(abs(w - exp(z%re)*cmplx(cos(z%im), sin(z%im), 8)) > 1d-14*abs(w))) error stop 1
  single = exp(cmplx(z))
  if (any(abs(single - w) > 1e-5*abs(w))) error stop 2
  far = 710 + command_argument_count()
  z = cmplx(far, 0.8d0, 8)
  w = exp(z)
  if (any(abs(w%re/exp(far - 1) - exp(1d0)*cos(0.8d0)) > 1d-14)) error stop 3
  single = exp([(cmplx(real(far) - 621, 0.8), i = 1, 40)])
  if (any(abs(single%im/exp(88d0) - exp(1d0)*sin(0.8d0)) > 1d-5)) error stop 4
  z = cmplx(10*far, 0, 8)
  w = exp(z)
  if (any(w%re <= huge(far)) .or. any(w%im /= 0)) error stop 5
end
