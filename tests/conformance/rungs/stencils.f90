! A stencil applied to its own array reads only old values (F2018 10.2.1.3). The extents lie on both sides of the sizes
! at which an implementation may cut such a statement into strips or blocks of rows.
program stencils
  implicit none
  integer, parameter :: lengths(*) = [0, 1, 2, 3, 4, 5, 6, 255, 256, 257, 258, 259, 260, 511, 512, 513, 514, 515, &
                                      1024, 1025, 1026, 1027, 1028, 1535, 1536, 1537, 1538, 1539, 1540, 4100]
  integer, parameter :: sides(*) = [0, 1, 2, 3, 4, 5, 34, 66, 131]
  integer :: s, t

  do s = 1, size(lengths)
    call lines(lengths(s))
    call other_types(lengths(s))
    do t = 0, 3
      call variable_radius(lengths(s), t)
    end do
    call variable_radius(lengths(s), lengths(s)/3)
    call planes(lengths(s), 5)
    call planes(3, lengths(s))
  end do
  do s = 1, size(sides)
    do t = 1, size(sides)
      call planes(sides(s), sides(t))
    end do
    call boxes(sides(s))
  end do
contains
  elemental integer function noise(i)
    integer, intent(in) :: i
    noise = mod(mod(i, 1009)**2 + 7*i, 1009) - 500
  end function

  subroutine lines(n)
    integer, intent(in) :: n
    real(8) :: a(n), old(n), want(n)
    integer :: i

    old = noise([(i, i = 1, n)])
    a = old
    want = old
    do i = 3, n - 1
      want(i) = old(i-2) - 2*old(i) + 3*old(i+1)
    end do
    a(3:n-1) = a(1:n-3) - 2*a(3:n-1) + 3*a(4:n)
    if (any(a /= want)) error stop 1

    a = old
    want = old
    do i = 2, n - 1
      if (old(i-1) > old(i+1)) want(i) = old(i-1) + old(i+1)
    end do
    where (a(1:n-2) > a(3:n)) a(2:n-1) = a(1:n-2) + a(3:n)
    if (any(a /= want)) error stop 2

    a = old
    want = old
    do i = 3, n - 2, 2
      want(i) = old(i-2) - old(i+2)
    end do
    forall (i = 3:n-2:2) a(i) = a(i-2) - a(i+2)
    if (any(a /= want)) error stop 3

    a = old
    do i = 1, n
      want(i) = old(modulo(i - 3, n) + 1) - 2*old(i) + 3*old(modulo(i, n) + 1)
    end do
    a = cshift(a, -2) - 2*a + 3*cshift(a, 1)
    if (any(a /= want)) error stop 4
    a = old
    forall (i = 1:n) a(i) = a(modulo(i - 3, n) + 1) - 2*a(i) + 3*a(mod(i, n) + 1)
    if (any(a /= want)) error stop 5
  end subroutine

  subroutine other_types(n)
    integer, intent(in) :: n
    type :: pair
      integer :: x
      complex :: z
    end type
    type(pair) :: p(n)
    character(3) :: words(n), old(n)
    integer :: i

    p = [(pair(noise(i), cmplx(i, -i)), i = 1, n)]
    p(2:n-1)%z = p(1:n-2)%z + p(3:n)%z + p(1:n-2)%x
    do i = 2, n - 1
      if (p(i)%z /= cmplx(2*i + noise(i - 1), -2*i) .or. p(i)%x /= noise(i)) error stop 11
    end do

    old = [(repeat(achar(65 + mod(i, 26)), 3), i = 1, n)]
    words = old
    words(2:n-1) = merge(words(1:n-2), words(3:n), words(2:n-1) < 'M')
    do i = 2, n - 1
      if (words(i) /= old(merge(i - 1, i + 1, old(i) < 'M'))) error stop 12
    end do
  end subroutine

  subroutine variable_radius(n, k)
    integer, intent(in) :: n, k
    integer :: a(n), old(n), want(n), i

    old = noise([(i, i = 1, n)])
    a = old
    want = old
    do i = k + 1, n - k
      want(i) = old(i-k) - 2*old(i+k)
    end do
    a(k+1:n-k) = a(1:n-2*k) - 2*a(2*k+1:n)
    if (any(a /= want)) error stop 21

    a = old
    do i = 1, n
      want(i) = old(modulo(i - k - 1, n) + 1) - 2*old(modulo(i + k - 1, n) + 1)
    end do
    a = cshift(a, -k) - 2*cshift(a, k)
    if (any(a /= want)) error stop 22
  end subroutine

  subroutine planes(m, n)
    integer, intent(in) :: m, n
    integer :: u(m, n), old(m, n), want(m, n), i, j

    old = reshape(noise([(i, i = 1, m*n)]), [m, n])
    u = old
    want = old
    do j = 3, n - 1
      do i = 2, m - 1
        want(i, j) = old(i-1, j) + 2*old(i+1, j-1) + 3*old(i, j-2) + 4*old(i-1, j+1)
      end do
    end do
    u(2:m-1, 3:n-1) = u(:m-2, 3:n-1) + 2*u(3:, 2:n-2) + 3*u(2:m-1, :n-3) + 4*u(:m-2, 4:)
    if (any(u /= want)) error stop 31

    u = old
    want = old
    do i = 2, m - 1
      want(i, :) = old(i-1, :) - old(i+1, :)
    end do
    u(2:m-1, :) = u(:m-2, :) - u(3:, :)
    if (any(u /= want)) error stop 32

    u = old
    want = old
    do j = 1, n
      do i = 1, m
        if (old(modulo(i, m) + 1, j) > 0) &
          want(i, j) = old(modulo(i - 2, m) + 1, j) + 2*old(i, modulo(j, n) + 1) + 3*old(i, modulo(j - 2, n) + 1)
      end do
    end do
    where (cshift(u, 1, 1) > 0) u = cshift(u, -1, 1) + 2*cshift(u, 1, 2) + 3*cshift(u, -1, 2)
    if (any(u /= want)) error stop 33
  end subroutine

  subroutine boxes(n)
    integer, intent(in) :: n
    integer :: q(4, 5, n), old(4, 5, n), want(4, 5, n), i, k

    old = reshape(noise([(i, i = 1, 20*n)]), shape(old))
    q = old
    want = old
    do k = 2, n - 1
      want(2:3, 2:4, k) = old(1:2, 2:4, k) + 2*old(2:3, 3:5, k) + 3*old(2:3, 2:4, k-1) + 4*old(3:4, 2:4, k+1)
    end do
    q(2:3, 2:4, 2:n-1) = q(1:2, 2:4, 2:n-1) + 2*q(2:3, 3:5, 2:n-1) + 3*q(2:3, 2:4, :n-2) + 4*q(3:4, 2:4, 3:)
    if (any(q /= want)) error stop 41
  end subroutine
end program
