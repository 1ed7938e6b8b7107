! Three statements that need temporaries, for -fstats to rank: see docs/memory.md.
program particles
  implicit none
  integer :: n, i, step
  real(8), allocatable :: x(:), v(:)
  integer, allocatable :: order(:)

  n = 10000 + command_argument_count()
  x = [(real(i, 8), i = 1, n)]
  v = sin(x)
  order = [(modulo(7 * i, n) + 1, i = 1, n)]
  do step = 1, 100
    x = x(order) + v
    if (mod(step, 10) == 0) v = v(order)
    if (mod(step, 50) == 0) x(:n / 2) = x(order(:n / 2))
  end do
  print '(f0.1)', maxval(x)
end program
