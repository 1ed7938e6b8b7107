! A sum whose steps all fit in its kind has its mathematical value, however close they come to HUGE (F2018 10.1.5.2.4).
program sums_near_the_limits
  implicit none
  integer(8), volatile :: largest = huge(1_8), one = 1
  integer(8) :: x, y

  x = largest
  y = one
  if (.not. (x - 1) + y > 0) error stop 1
  if (max((x - 1) + y, 7_8) /= largest) error stop 2
  if ((-x + 2) - 2 * y >= 0) error stop 3
  if ((2 * (x - (x / 2 + y)) + (x / 2) * (-1)) / 2 <= 0) error stop 4
end program
