! flags: -Wall -Werror=aliasing
subroutine overlap(a, b, s, n)
  real :: a(:), b(:, :), s, t
  integer :: i, j, n
  call update(a(:n - 1), a(2:)) ! error: the arguments 'x' and 'y' of 'update' overlap
  call update(a(:n), a(n + 1:))
  call update(a(n:n), a(n + 1:n + 1))
  do concurrent (i = 3:n)
    a(i) = a(i - 2) ! warning: another iteration
  end do
  do concurrent (i = 3:n:2)
    a(i) = a(i - 1)
  end do
  do concurrent (i = 1:n)
    a(i) = a(i + 100)
    if (mod(i, 2) == 0) b(i, 1) = b(i - 1, 1)
  end do
  do concurrent (i = 1:n)
    if (a(i) > 0) s = s + 1 ! warning: another iteration
  end do
  do concurrent (i = 1:n)
    call random(t)
    if (t < 0) t = 0
    a(i) = t
  end do
  do concurrent (i = 1:n, j = 1:n)
    a(i) = a(i) + b(i, j) ! warning: another iteration
  end do
  do concurrent (i = 1:n, j = 1:n)
    a(i + n*j) = a(i + n*j) + b(i, j)
  end do
contains
  subroutine update(x, y)
    real, intent(inout) :: x(:)
    real, intent(in) :: y(:)
    x = x + y
  end subroutine
  pure subroutine random(x)
    real, intent(out) :: x
    x = 4
  end subroutine
end
