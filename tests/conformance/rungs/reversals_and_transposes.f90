! An array that is reversed or transposed onto itself uses only old values (F2018 10.2.1.3), in its mask too, and a
! defined assignment runs once for each element.
module tallies
  implicit none
  type :: tally
    integer :: value, assignments
  end type
  interface assignment(=)
    module procedure assign
  end interface
contains
  elemental subroutine assign(to, from)
    type(tally), intent(inout) :: to
    type(tally), intent(in) :: from
    to%value = 0
    to%value = from%value
    to%assignments = to%assignments + 1
  end subroutine
end module

program reversals_and_transposes
  use tallies
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 3, 4, 5, 15, 16, 17, 64, 65, 72, 73]
  integer :: s, t

  do s = 1, size(sizes)
    call lines(sizes(s))
    call squares(sizes(s))
    do t = 1, 6
      call boxes(sizes(s), sizes(t))
    end do
  end do
contains
  subroutine lines(n)
    integer, intent(in) :: n
    integer :: a(n), i
    type(tally) :: counted(n)
    character(n) :: words(n)

    a = [(i, i = 1, n)]
    a = 100*a + a(n:1:-1)
    if (any(a /= [(100*i + n + 1 - i, i = 1, n)])) error stop 1
    a = [(i, i = 1, n)]
    where (mod(a, 3) == 0) a = -a(n:1:-1)
    if (any(a /= [(merge(i - n - 1, i, mod(i, 3) == 0), i = 1, n)])) error stop 2
    a = [(i, i = 1, n)]
    forall (i = 2:n) a(n+2-i) = a(i)
    if (any(a /= [(merge(1, n + 2 - i, i == 1), i = 1, n)])) error stop 3

    counted%value = [(i, i = 1, n)]
    counted%assignments = 0
    counted = counted(n:1:-1)
    if (any(counted%value /= [(n + 1 - i, i = 1, n)]) .or. any(counted%assignments /= 1)) error stop 4

    words = [(repeat(achar(64 + i), n), i = 1, n)]
    words = words(n:1:-1)
    do i = 1, n
      if (words(i) /= repeat(achar(65 + n - i), n)) error stop 5
    end do
  end subroutine

  subroutine squares(n)
    integer, intent(in) :: n
    integer :: u(n, n), old(n, n), want(n, n), q(n, 3, n), i, j
    type(tally) :: counted(n, n)

    old = reshape([(i, i = 1, n*n)], [n, n])
    u = old
    do concurrent (i = 1:n, j = 1:n)
      want(i, j) = old(i, j) - 3*old(j, i)
    end do
    u = u - 3*transpose(u)
    if (any(u /= want)) error stop 11

    u = old
    do concurrent (i = 1:n, j = 1:n)
      want(i, j) = merge(old(j, i), old(i, j), mod(old(j, i), 3) == 0)
    end do
    forall (i = 1:n, j = 1:n, mod(u(j, i), 3) == 0) u(i, j) = u(j, i)
    if (any(u /= want)) error stop 12

    q = spread(old, 2, 3)
    forall (i = 1:n, j = 1:n) q(i, :, j) = q(j, :, i)
    if (any(q /= spread(transpose(old), 2, 3))) error stop 13

    counted%value = old
    counted%assignments = 0
    counted = transpose(counted)
    if (any(counted%value /= transpose(old)) .or. any(counted%assignments /= 1)) error stop 14
  end subroutine

  subroutine boxes(m, n)
    integer, intent(in) :: m, n
    integer :: q(m, 3, n), old(m, 3, n), i

    old = reshape([(i, i = 1, size(old))], shape(old))
    q = old
    q = q + 2*q(m:1:-1, :, n:1:-1)
    if (any(q /= old + 2*old(m:1:-1, :, n:1:-1))) error stop 21
    q = old
    q = q + 2*q(m:1:-1, 3:1:-1, n:1:-1)
    if (any(q /= old + 2*old(m:1:-1, 3:1:-1, n:1:-1))) error stop 22
    q = old
    q(:, :, 2:) = q(m:1:-1, :, 2:) + 2*q(:, :, :n-1)
    if (any(q(:, :, 2:) /= old(m:1:-1, :, 2:) + 2*old(:, :, :n-1))) error stop 23
    q = old
    q = q(m:1:-1, :, :) + 2*q(:, :, n:1:-1)
    if (any(q /= old(m:1:-1, :, :) + 2*old(:, :, n:1:-1))) error stop 24
  end subroutine
end program
