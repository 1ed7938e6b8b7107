! Nests over tuples give the values that they give unoptimised, whether they become one loop or not.
! RUN: %situ -O0 %s -o %t.plain && %t.plain > expected
! RUN: %situ -O3 -march=native --verify-each %s -o %t && %t | cmp - expected
subroutine nests(u, v, w, n, k, s)
  integer :: u(5, 0:n + 1, 2), v(-2:2, n, 2), w(5, *), total
  integer :: s
  do i = 1, n
    do m = 1, 5
      v(m - 3, i, k) = u(m, i + 1, 3 - k) - 2*u(m, i - 1, k) + u(m, i + s, 1)
    end do
  end do
  do i = 2, n
    do m = 1, 5
      u(m, i, 1) = u(m, i, 1) + u(m, i - 1, 1)
    end do
  end do
  do i = 1, n
    do m = 1, 5
      u(m, i, 2) = v(m - 3, n + 1 - i, 1) + v(3 - m, i, 2)
    end do
  end do
  do i = 1, n
    do m = 1, 5
      w(m, i) = u(m, i, 2) + u(1, i, 1)
    end do
  end do
  do i = 1, n - 5
    do m = 1, 5
      v(m - 3, i, 1) = u(m, i + m, 2)
    end do
  end do
  total = 0
  do i = 1, n
    do m = 1, 5
      total = total + u(m, i + 1, k)*v(m - 3, i, k)
    end do
  end do
  print *, total
end

integer :: u(300), v(300), w(300)
do n = 0, 27, 3
  u = [(mod(7*i*i, 31), i = 1, 300)]
  v = 1
  w = 2
  call nests(u, v, w, n, 1 + mod(n, 2), mod(n/3, 3) - 1)
  print *, u, v, w
end do
end
