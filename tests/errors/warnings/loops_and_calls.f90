! flags: -Wall -Wimplicit-interface -Werror
subroutine loops(a, b, n, s, t)
  real :: a(10), b(n, n)
  do i = 1, 10
    a(i + 1) = 0 ! error: when 'i' is 10, this subscript is outside the bounds 1:10
  end do
  do i = 1, 11
    if (i <= 10) a(i) = 0
  end do
  do i = 1, 11
    if (i > n) exit
    a(i) = 0
  end do
  do concurrent (i = 2:n, j = 1:n)
    b(i, j) = b(i - 1, j) ! error: another iteration of the DO CONCURRENT assigns to 'b'
  end do
  do concurrent (i = 1:n)
    s = s + b(i, 1) ! error: assigns to 's'
  end do
  do concurrent (i = 2:n:2) reduce(+:t)
    u = b(i - 1, 1)
    b(i, 1) = u + b(i, 2)
    t = t + u
  end do
  call update(a, a) ! error: the arguments 'y' and 'x' of 'update' overlap
  call update(a(1:5), a(5:9)) ! error: overlap
  call update(b(:, n), b(1, :)) ! error: overlap
  call update(a(1:5), a(6:10))
  call update(a(1::2), a(2::2))
  call update(b(:, n), b(:, 1))
  call update(a, (a))
  call outside ! error: 'outside' is called with an implicit interface
contains
  subroutine update(y, x)
    real, intent(inout) :: y(:)
    real, intent(in) :: x(:)
    y = y + x
  end subroutine
end subroutine
