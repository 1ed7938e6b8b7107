! An array that is rotated onto itself, or combined with one of its own rows, uses the old values of the elements that
! are overwritten first (F2018 10.2.1.3).
program rotations_and_broadcasts
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 3, 4, 5, 8, 17]
  integer :: s, t, k

  do s = 1, size(sizes)
    do k = -2*sizes(s) - 1, 2*sizes(s) + 1
      call lines(sizes(s), k)
    end do
    do t = 1, size(sizes)
      call planes(sizes(s), sizes(t))
    end do
  end do
  do k = -1100, 1100, 110
    call lines(1100, k + 1)
  end do
contains
  subroutine expect_rotation(a, by, code)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: by, code
    integer :: i

    do i = 1, size(a)
      if (a(i) /= modulo(i + by - 1, size(a)) + 1) error stop code
      a(i) = i
    end do
  end subroutine

  subroutine lines(n, k)
    integer, intent(in) :: n, k
    integer :: a(n), i
    character(2) :: words(n)

    a = [(i, i = 1, n)]
    a = cshift(a, k)
    call expect_rotation(a, k, 1)
    a = cshift(a, 3)
    call expect_rotation(a, 3, 2)
    a = cshift(a, -1)
    call expect_rotation(a, -1, 3)
    if (k >= 0 .and. k <= n) then
      a = [a(k+1:), a(:k)]
      call expect_rotation(a, k, 4)
    end if
    if (n >= 2) then
      a = [a(2:), a(1)]
      call expect_rotation(a, 1, 5)
      a = [a(n-1:), a(:n-2)]
      call expect_rotation(a, -2, 6)
      a = [a(n), (a(i), i = 1, n - 1)]
      call expect_rotation(a, -1, 7)
    end if
    words = [(achar(33 + mod(i, 90))//'.', i = 1, n)]
    words = cshift(words, 2)
    do i = 1, n
      if (words(i) /= achar(33 + mod(modulo(i + 1, n) + 1, 90))//'.') error stop 8
    end do
  end subroutine

  subroutine planes(m, n)
    integer, intent(in) :: m, n
    integer :: u(m, n), old(m, n), want(m, n), i, j, k

    old = reshape([(i*i, i = 1, m*n)], [m, n])
    u = old
    do concurrent (i = 1:m, j = 1:n)
      want(i, j) = old(modulo(i, m) + 1, modulo(j - 3, n) + 1)
    end do
    u = cshift(cshift(u, 1, 1), -2, 2)
    if (any(u /= want)) error stop 11

    u = old
    do concurrent (i = 1:m, j = 1:n)
      want(i, j) = old(modulo(i + j - 1, m) + 1, j)
    end do
    u = cshift(u, [(j, j = 1, n)], 1)
    if (any(u /= want)) error stop 12

    do k = 1, min(m, n)
      u = old
      do concurrent (i = 1:m, j = 1:n)
        want(i, j) = old(i, j) - old(k, j) + 2*old(i, k)
      end do
      u = u - spread(u(k, :), 1, m) + 2*spread(u(:, k), 2, n)
      if (any(u /= want)) error stop 13
      if (m /= n) cycle
      u = old
      want = old
      want(k, :) = old(:, 1)
      u(k, :) = u(:, 1)
      if (any(u /= want)) error stop 14
    end do

    ! The column that the mask rules out does not exist.
    k = n + 1000000
    u = old
    forall (i = 1:m, j = 1:n, old(i, j) < 0) u(i, j) = u(i, j) - u(i, k)
    if (any(u /= old)) error stop 15
    if (m == 0) return
    call assumed_size(u, m, n, 200000000)
    if (any(u /= old)) error stop 16
  end subroutine
end program

! Nothing tells the callee where this array ends. Column k is never read.
subroutine assumed_size(u, m, n, k)
  implicit none
  integer, intent(in) :: m, n, k
  integer, intent(inout) :: u(m, *)
  integer :: i, j

  forall (i = 1:m, j = 1:min(n, 0)) u(i, j) = u(i, j) - u(i, k)
  forall (i = 1:m, j = 1:n, u(i, j) < 0) u(i, j) = u(i, j) - u(i, k)
  call from_host
contains
  subroutine from_host
    forall (i = 1:m, j = 1:n, u(i, j) < 0) u(i, j) = u(i, j) - u(i, k)
  end subroutine
end subroutine
