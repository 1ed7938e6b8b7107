! A running MAX or MIN of several values, some of them under conditions, meets exactly the values that it is given.
program running_extrema
  implicit none
  real :: a(100), b(100), high, low, total
  integer :: i, n
  a = [(mod(37*i, 101), i=1, 100)]
  b = -a + 50
  do n = 0, 100, 25
    high = -1
    low = 1000
    total = 0
    do i = 1, n
      high = max(b(i), high, a(i) - 60)
      if (a(i) < 70) high = max(a(i), high)
      if (a(i) > 10) low = min(low, a(i))
      if (b(i) < 0) low = min(low, -3*b(i) + 9)
      if (a(i) > 50) total = total + a(i)
    end do
    if (high /= max(-1., maxval(b(:n)), maxval(a(:n)) - 60, maxval(a(:n), a(:n) < 70))) error stop 1
    if (low /= min(1000., minval(a(:n), a(:n) > 10), minval(-3*b(:n) + 9, b(:n) < 0))) error stop 2
    if (total /= sum(a(:n), a(:n) > 50)) error stop 3
  end do
end program
