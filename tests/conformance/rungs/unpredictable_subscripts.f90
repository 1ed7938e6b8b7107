! Masks, vector subscripts and the bounds of inner FORALLs are evaluated before any element is stored (F2018 10.2.1.3,
! 10.2.4.2), even when they read the array that is being assigned.
program unpredictable_subscripts
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 3, 10, 11, 12, 64, 65, 130]
  integer :: s

  do s = 1, size(sizes)
    call lines(sizes(s))
    call triangles(sizes(s))
  end do
contains
  subroutine lines(n)
    integer, intent(in) :: n
    integer :: a(n), old(n), want(n), i, kept

    old = [(modulo(7*i, n) + 1, i = 1, n)]
    a = old
    do i = 1, n
      want(old(i)) = old(n + 1 - i)
    end do
    a(a) = a(n:1:-1)
    if (any(a /= want)) error stop 1

    a = old
    do i = 1, n
      want(i) = merge(old(old(i)), old(i), mod(old(i), 2) == 0)
    end do
    where (mod(a, 2) == 0) a = a(old)
    if (any(a /= want)) error stop 2

    a = old
    want = old
    kept = 0
    do i = n, 1, -1
      if (mod(old(i), 3) == 0) cycle
      kept = kept + 1
      want(kept) = old(i)
    end do
    a(:kept) = pack(a(n:1:-1), mod(a(n:1:-1), 3) /= 0)
    if (any(a /= want)) error stop 3

    a = old
    kept = 0
    do i = 1, n
      if (mod(old(i), 2) == 0) kept = kept + 1
      want(i) = merge(old(max(kept, 1)), -1, mod(old(i), 2) == 0)
    end do
    a = unpack(a, mod(a, 2) == 0, -1)
    if (any(a /= want)) error stop 4

    ! Several iterations address one element, but the mask lets only one of them store.
    a = old
    want = old
    if (n > 0) want(1) = old(1) + 1
    forall (i = 1:n, a(1 + i/(n + 1)) == i) a(1 + i/(n + 1)) = i + 1
    if (any(a /= want)) error stop 5
  end subroutine

  subroutine triangles(n)
    integer, intent(in) :: n
    integer :: u(n, n), old(n, n), want(n, n), i, j

    old = reshape([(modulo(7*i, n) + 1, i = 1, n*n)], [n, n]) + spread([(n*j, j = 0, n - 1)], 1, n)
    u = old
    want = old
    do j = 1, n
      want(:j, j) = old(j:1:-1, modulo(7*j, n) + 1)
    end do
    forall (j = 1:n) u(:j, j) = u(j:1:-1, modulo(7*j, n) + 1)
    if (any(u /= want)) error stop 11

    u = old
    want = old
    do j = 1, n
      do i = 1, old(j, 1)
        if (mod(old(j, i), 3) /= 0) want(i, j) = -old(j, i)
      end do
    end do
    forall (j = 1:n)
      forall (i = 1:u(j, 1), mod(u(j, i), 3) /= 0) u(i, j) = -u(j, i)
    end forall
    if (any(u /= want)) error stop 12

    u = old
    u = u([(modulo(7*i, n) + 1, i = 1, n)], :)
    if (any(u /= old([(modulo(7*i, n) + 1, i = 1, n)], :))) error stop 13
  end subroutine
end program
