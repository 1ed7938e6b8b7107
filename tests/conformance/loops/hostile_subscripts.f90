! Loops give the results of their trips in order, however nearly their subscripts look independent.
! Each nest runs on a plain array and on a volatile twin, which no optimisation may touch.
! flags: -fparallel
program hostile_subscripts
  implicit none
  integer :: k, n
  do n = 39, 40
    do k = -2, 21
      call compare(n, k)
    end do
  end do
contains
  subroutine compare(n, k)
    integer, intent(in) :: n, k
    integer :: a(-200:400), b(0:n + 1, 0:n + 1), i, j, t
    integer, volatile :: x(-200:400), y(0:n + 1, 0:n + 1)
    a = [(mod(i*i, 17), i=-200, 400)]
    b = reshape([(mod(i*7, 13), i=1, size(b))], shape(b))
    x = a
    y = b

    ! The two ranges just touch, or just do not.
    do i = 1, k + 1;  a(i + k) = a(i) + 1;  end do
    do i = 1, k + 1;  x(i + k) = x(i) + 1;  end do
    do i = 1, k;  a(i + k) = a(i) + 2;  end do
    do i = 1, k;  x(i + k) = x(i) + 2;  end do
    do i = 1, n;  a(n + 1 - i) = a(i) + a(n);  end do
    do i = 1, n;  x(n + 1 - i) = x(i) + x(n);  end do
    if (any(a /= x)) error stop 1

    ! Steps that interleave, and steps that do not.
    do i = 1, n;  a(2*i) = a(2*i - 3) + 1;  end do
    do i = 1, n;  x(2*i) = x(2*i - 3) + 1;  end do
    do i = 1, n;  a(2*i) = a(2*i - 4) + 1;  end do
    do i = 1, n;  x(2*i) = x(2*i - 4) + 1;  end do
    do i = 1, n;  a(3*i) = a(2*i + 1) - a(i - k);  end do
    do i = 1, n;  x(3*i) = x(2*i + 1) - x(i - k);  end do
    if (any(a /= x)) error stop 2

    ! One element that the loop updates, inside the range of the others or at its edge.
    do j = k, n;  a(k) = a(k) + mod(a(j), 3);  a(j) = a(j) - 1;  end do
    do j = k, n;  x(k) = x(k) + mod(x(j), 3);  x(j) = x(j) - 1;  end do
    do j = k + 1, n;  a(k) = a(k) + mod(a(max(j - 2, k)), 3);  end do
    do j = k + 1, n;  x(k) = x(k) + mod(x(max(j - 2, k)), 3);  end do
    if (any(a /= x)) error stop 3

    ! Lanes that stay within their strip, that reach the next, and that are read from the one before.
    do j = 0, 9;  do i = 0, 20;  a(20*j + i) = a(20*j + i)/2 + j;  end do;  end do
    do j = 0, 9;  do i = 0, 20;  x(20*j + i) = x(20*j + i)/2 + j;  end do;  end do
    do j = 0, 9;  do i = 0, 19;  a(20*j + i) = a(20*j + i - 1)/2 + i;  end do;  end do
    do j = 0, 9;  do i = 0, 19;  x(20*j + i) = x(20*j + i - 1)/2 + i;  end do;  end do
    do i = 0, 19;  do j = 0, 9;  a(20*j + i) = a(20*j + i - 19)/2 + j;  end do;  end do
    do i = 0, 19;  do j = 0, 9;  x(20*j + i) = x(20*j + i - 19)/2 + j;  end do;  end do
    if (any(a /= x)) error stop 4

    ! Triangles, with and without the neighbour that crosses the diagonal.
    do j = 1, n;  do i = 1, j - 1;  b(i, j) = b(j, i) + 1;  end do;  end do
    do j = 1, n;  do i = 1, j - 1;  y(i, j) = y(j, i) + 1;  end do;  end do
    do j = 1, n;  do i = 1, j + 1;  b(i, j) = b(j, i) + 1;  end do;  end do
    do j = 1, n;  do i = 1, j + 1;  y(i, j) = y(j, i) + 1;  end do;  end do
    do i = 1, n;  do j = 1, n;  b(i, j) = b(i - 1, j + 1)/2 + b(0, j);  end do;  end do
    do i = 1, n;  do j = 1, n;  y(i, j) = y(i - 1, j + 1)/2 + y(0, j);  end do;  end do
    if (any(b /= y)) error stop 5

    ! A repetition whose masks depend on the trip must not end at the first trip that stores nothing.
    do t = 1, 6;  where (b < 3*t - 9) b = b + t;  end do
    do t = 1, 6;  where (y < 3*t - 9) y = y + t;  end do
    do t = 1, 6;  where (b < 9) b = b + t;  end do
    do t = 1, 6;  where (y < 9) y = y + t;  end do
    do t = 1, 6;  where (b < a(t) - 4) b = b + 1;  end do
    do t = 1, 6;  where (y < x(t) - 4) y = y + 1;  end do
    if (any(b /= y)) error stop 6
  end subroutine
end program
