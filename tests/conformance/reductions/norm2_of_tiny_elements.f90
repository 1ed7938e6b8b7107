! F2018 16.9.145 recommends that NORM2 be computed without undue underflow.
program norm2_of_tiny_elements
  implicit none
  real :: x(2)
  real(8) :: y(2, 2)
  x = [3e-30, 4e-30]*(1 + command_argument_count())
  y = reshape([3d-300, 4d-300, 6d0, 8d0], [2, 2])*(1 + command_argument_count())
  if (abs(norm2(x)/5e-30 - 1) > 1e-6) error stop 1
  if (any(abs(norm2(y, 1)/[5d-300, 10d0] - 1) > 1d-14)) error stop 2
end program
