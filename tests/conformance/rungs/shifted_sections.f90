! The right-hand side is evaluated before any element is stored (F2018 10.2.1.3), whichever way two sections of one
! array are shifted or strided against each other, and whether or not that is known before run time.
program shifted_sections
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 3, 4, 7, 33]
  integer :: s, p, q

  do s = 1, size(sizes)
    call constant_shifts(sizes(s))
    do p = 1, 4
      do q = 1, 4
        call variable_shifts(sizes(s), p, q)
        call variable_strides(sizes(s), p, q)
      end do
    end do
  end do
contains
  subroutine constant_shifts(n)
    integer, intent(in) :: n
    integer :: a(n), want(n), u(n, n), old(n, n), wanted(n, n), i, j

    a = [(i, i = 1, n)]
    a(2:n) = a(1:n-1)
    if (any(a /= [(max(i - 1, 1), i = 1, n)])) error stop 1
    a = [(i, i = 1, n)]
    a(1:n-1) = a(2:n)
    if (any(a /= [(min(i + 1, n), i = 1, n)])) error stop 2
    a = [(i, i = 1, n)]
    a(2:n:2) = a(1:n/2)
    if (any(a /= [(merge(i/2, i, mod(i, 2) == 0), i = 1, n)])) error stop 3
    a = [(i, i = 1, n)]
    a = eoshift(a, -2, 9)
    if (any(a /= [(merge(9, i - 2, i <= 2), i = 1, n)])) error stop 4

    a = [(i*i, i = 1, n)]
    want = a
    do i = 2, n
      if (mod(a(i-1), 3) == 1) want(i) = a(i-1)
    end do
    where (mod(a(1:n-1), 3) == 1) a(2:n) = a(1:n-1)
    if (any(a /= want)) error stop 5

    old = reshape([(i*i, i = 1, n*n)], [n, n])
    u = old
    wanted = old
    do j = 2, n
      do i = 1, n - 1
        wanted(i, j) = old(i+1, j) - 2*old(i, j-1)
      end do
    end do
    u(:n-1, 2:) = u(2:, 2:) - 2*u(:n-1, :n-1)
    if (any(u /= wanted)) error stop 6
    u = old
    forall (i = 2:n) u(i, :) = u(i-1, :)
    if (any(u /= old([(max(i - 1, 1), i = 1, n)], :))) error stop 7
  end subroutine

  subroutine variable_shifts(n, p, q)
    integer, intent(in) :: n, p, q
    integer :: a(n+4), u(n+4, n+4), old(n+4, n+4), want(n+4, n+4), i, j

    a = [(i, i = 1, n + 4)]
    a(p:p+n-1) = a(q:q+n-1) + 100
    if (any(a /= [(merge(i - p + q + 100, i, i >= p .and. i < p + n), i = 1, n + 4)])) error stop 11
    a = [(i, i = 1, n + 4)]
    a(p:p+n-1) = a(q+n-1:q:-1)
    if (any(a /= [(merge(q + n - 1 - (i - p), i, i >= p .and. i < p + n), i = 1, n + 4)])) error stop 12
    a = [(i, i = 1, n + 4)]
    a = eoshift(a, p - q)
    if (any(a /= [(merge(i + p - q, 0, i + p - q >= 1 .and. i + p - q <= n + 4), i = 1, n + 4)])) error stop 13

    old = reshape([(i, i = 1, size(old))], shape(old))
    u = old
    want = old
    do j = 0, n - 1
      do i = 0, n - 1
        want(p+i, 2+j) = old(2+i, q+j)
      end do
    end do
    u(p:p+n-1, 2:n+1) = u(2:n+1, q:q+n-1)
    if (any(u /= want)) error stop 14

    u = old
    want = old
    a = [(modulo(3*i, n + 4) + 1, i = 1, n + 4)]
    want(:, p) = old(a, q)
    u(:, p) = u(a, q)
    if (any(u /= want)) error stop 15
  end subroutine

  subroutine variable_strides(n, p, q)
    integer, intent(in) :: n, p, q
    integer :: a(4*n+8), want(4*n+8), i, step

    do step = -3, 3
      if (step == 0) cycle
      a = [(i, i = 1, size(a))]
      want = a
      associate (to => merge(p, p + 4*n, step > 0), from => merge(q, q + 4*n, step > 0))
        do i = 0, n - 1
          want(to + i*step) = -a(from + i*step)
        end do
        a(to:to+(n-1)*step:step) = -a(from:from+(n-1)*step:step)
      end associate
      if (any(a /= want)) error stop 21
    end do

    a = [(i, i = 1, size(a))]
    want = a
    do i = 0, n - 1
      want(2 + i*p) = a(3 + i*q)
    end do
    a(2:2+(n-1)*p:p) = a(3:3+(n-1)*q:q)
    if (any(a /= want)) error stop 22
  end subroutine
end program
