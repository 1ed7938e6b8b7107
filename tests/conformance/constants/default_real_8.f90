! These options widen literals without a kind, and the results of intrinsics that give a default real.
! flags: -fdefault-real-8 -fdefault-double-8
program default_real_8
  implicit none
  real, parameter :: tenth = 0.1
  if (kind(1.0) /= 8 .or. kind(1d0) /= 8 .or. kind(1.0_4) /= 4 .or. kind((1, 2)) /= 8) error stop 1
  if (kind(real(1)) /= 8 .or. kind(cmplx(1, 2)) /= 8 .or. kind(float(1)) /= 8 .or. kind(1) /= 4) error stop 2
  if (tenth /= 0.1_8 .or. dsqrt(4.0) /= 2 .or. alog(1.0) /= 0) error stop 3
end program
