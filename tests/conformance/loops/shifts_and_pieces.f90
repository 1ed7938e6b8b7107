! Shifts, constructors and conditions on a DO variable give the same elements at every extent and count,
! including extents that are no larger than the shift.
module shifts
  use iso_fortran_env, only: int64
  implicit none
contains
  integer function wrapped(i, n)
    integer, intent(in) :: i, n
    integer, volatile :: k
    k = i - 1
    wrapped = modulo(k, n) + 1
  end function

  integer function or_else(a, i, boundary)
    integer, intent(in) :: a(:), i, boundary
    integer, volatile :: k
    k = i
    or_else = boundary
    if (k >= 1 .and. k <= size(a)) or_else = a(k)
  end function

  subroutine check_vector(a, s, t)
    integer, intent(in) :: a(:), s, t
    integer :: b(size(a)), c(2*size(a) + 1), n, i, total
    n = size(a)
    b = cshift(a, 1) + 3*cshift(a, -2) + 5*cshift(cshift(a, 3), 1) + cshift(a, 0)
    do i = 1, n
      if (b(i) /= a(wrapped(i + 1, n)) + 3*a(wrapped(i - 2, n)) + 5*a(wrapped(i + 4, n)) + a(i)) error stop 1
    end do
    b = cshift(a, s) + 3*cshift(cshift(a, t), s) + 5*cshift(a, -1)
    total = 0
    do i = 1, n
      if (b(i) /= a(wrapped(i + s, n)) + 3*a(wrapped(i + s + t, n)) + 5*a(wrapped(i - 1, n))) error stop 2
      total = total + a(i)*a(wrapped(i + s, n)) + a(wrapped(i + 1, n))*a(wrapped(i - 1, n))
    end do
    if (sum(a*cshift(a, s) + cshift(a, 1)*cshift(a, -1)) /= total) error stop 3
    b = eoshift(a, 1, 7) + 3*eoshift(a, -2) + 5*eoshift(a, s, -1)
    do i = 1, n
      if (b(i) /= or_else(a, i + 1, 7) + 3*or_else(a, i - 2, 0) + 5*or_else(a, i + s, -1)) error stop 4
    end do
    b = a
    b = cshift(b, -1)
    b = cshift(b, 2)
    do i = 1, n
      if (b(i) /= a(wrapped(i + 1, n))) error stop 5
    end do
    c = 2*[a, s, a(n:1:-1)]
    do i = 1, n
      if (c(i) /= 2*a(i) .or. c(2*n + 2 - i) /= 2*a(i) .or. c(n + 1) /= 2*s) error stop 6
    end do
  end subroutine

  subroutine check_loops(a, s, limit)
    integer, intent(in) :: a(:), s
    integer(int64), intent(in) :: limit
    integer :: b(size(a)), n, i, hash
    integer, volatile :: k, expected
    n = size(a)
    do i = 1, n
      b(i) = a(mod(i, n) + 1) + 3*a(mod(i - 2 + n, n) + 1) + 5*a(modulo(i - 3, n) + 1)
    end do
    do i = 1, n
      if (b(i) /= a(wrapped(i + 1, n)) + 3*a(wrapped(i - 1, n)) + 5*a(wrapped(i - 2, n))) error stop 7
    end do
    hash = 0
    do i = n, 1, -1
      if (i /= s) hash = mod(3*hash + a(i), 1009)
      if (i == 1 .or. i >= n) hash = hash + a(i)
      if (i <= limit) hash = hash + a(i)
      if (i > -limit) hash = hash + 2*a(i)
    end do
    expected = 0
    do i = n, 1, -1
      k = i
      if (k /= s) expected = mod(3*expected + a(k), 1009)
      if (k == 1 .or. k >= n) expected = expected + a(k)
      if (k <= limit) expected = expected + a(k)
      if (k > -limit) expected = expected + 2*a(k)
    end do
    if (hash /= expected) error stop 8
  end subroutine

  subroutine check_torus(u)
    integer, intent(inout) :: u(:,:)
    integer :: old(size(u, 1), size(u, 2)), n, m, i, j
    old = u
    n = size(u, 1)
    m = size(u, 2)
    u = cshift(u, 1, 1) + 2*cshift(u, -1, 1) + 3*cshift(u, 1, 2) + 5*cshift(cshift(u, -1, 2), 1, 1)
    do j = 1, m
      do i = 1, n
        if (u(i, j) /= old(wrapped(i + 1, n), j) + 2*old(wrapped(i - 1, n), j) + 3*old(i, wrapped(j + 1, m)) &
                       + 5*old(wrapped(i + 1, n), wrapped(j - 1, m))) error stop 9
      end do
    end do
  end subroutine
end module

program shifts_and_pieces
  use shifts
  implicit none
  integer, parameter :: extents(*) = [0, 1, 2, 3, 4, 5, 9, 33, 70]
  integer, allocatable :: a(:), u(:,:)
  integer :: k, m, n, s, i
  do k = 1, size(extents)
    n = extents(k)
    a = [(mod(i*i, 97), i = 1, n)]
    do s = -n - 2, n + 2
      call check_vector(a, s, 3 - 2*s)
      call check_loops(a, s, int(s, int64))
      call check_loops(a, s, huge(1_int64))
    end do
    do m = 0, 4
      u = reshape([(mod(i*i, 89), i = 1, n*m)], [n, m])
      call check_torus(u)
    end do
  end do
end program
