! COMMON without padding, modules that are private unless they say otherwise, and zeros without a sign.
! flags: -fno-align-commons -fmodule-private -fno-sign-zero
module secrets
  real :: hidden = 1
end module
program main
  use secrets
  integer :: k, hidden
  real(8) :: x
  real, volatile :: zero = -0.0
  character(4) :: text
  common /packed/ k, x
  if (loc(x) - loc(k) /= 4) error stop 1
  if (sign(1.0, zero) /= 1 .or. sign(1.0, -0.0) /= 1 .or. sign(1.0, zero - 1) /= -1) error stop 2
  write (text, '(f4.1)') zero
  if (text /= ' 0.0') error stop 3
end program
