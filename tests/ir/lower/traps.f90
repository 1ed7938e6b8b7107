! Under -ffpe-trap, arithmetic that a test guards is not run ahead of the test.
! RUN: %situ -O3 -march=native -ffpe-trap=invalid,zero,overflow %s -o %t && %t
program traps
  implicit none
  real(8) :: x(64), y(64)
  integer :: i
  x = [(mod(i + command_argument_count(), 3) - 1, i = 1, 64)]
  y = 0
  do i = 1, 64
    if (x(i) > 0) y(i) = 1 / sqrt(x(i))
  end do
  where (x /= 0) y = y + 1 / x
  if (sum(y) /= 21) error stop
end program
