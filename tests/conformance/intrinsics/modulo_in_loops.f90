! MODULO by a divisor that is known only at run time, near the divisor and far from it, with either sign.
program modulo_in_loops
  implicit none
  integer, volatile :: period
  integer :: values(45), results(45), i, p, copy
  values = [(i, i=-20, 20), huge(1), huge(1) - 5, -huge(1), 5 - huge(1)]
  do p = -7, 8
    period = merge(huge(1), merge(-huge(1), p, p == 0), p == 8)
    copy = period
    do i = 1, size(values)
      results(i) = modulo(values(i), copy)
    end do
    if (any(results /= values - copy*floor(real(values, 8)/copy, 8))) error stop 1
  end do
  print '(a)', 'ok'
end program
