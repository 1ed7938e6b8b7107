! DIM reductions, transposes, repeated WHERE constructs and pairwise loops give the same elements at extents on
! either side of any strip's width. The numbers are small integers, so all arithmetic is exact.
module strip_checks
  implicit none
contains
  subroutine check_reductions(a, v)
    real, intent(in) :: a(:,:), v(:)
    real :: sums(size(a, 1)), masked(size(a, 1)), products(size(a, 1)), total
    complex :: turned(size(a, 1))
    logical :: has_five(size(a, 1))
    integer :: places(size(a, 1)), i, j
    real, volatile :: s, t, p, best, all_best
    integer, volatile :: place, fives
    sums = sum(a, dim=2) + 1
    masked = sum(a, dim=2, mask=spread(v > 2, 1, size(a, 1)))
    products = matmul(a, v)
    places = maxloc(a, dim=2)
    has_five = any(a == 5, dim=2)
    turned = sum(cmplx(a, -a), dim=2)
    total = sum(max(maxval(a, dim=2), 0.0))
    all_best = 0
    do i = 1, size(a, 1)
      s = 0; t = 0; p = 0; best = -1; place = 0; fives = 0
      do j = 1, size(a, 2)
        s = s + a(i, j)
        p = p + a(i, j)*v(j)
        if (v(j) > 2) t = t + a(i, j)
        if (a(i, j) == 5) fives = fives + 1
        if (a(i, j) > best) place = j
        best = max(best, a(i, j))
      end do
      if (sums(i) /= s + 1 .or. masked(i) /= t .or. products(i) /= p) error stop 1
      if (places(i) /= place .or. (has_five(i) .neqv. fives > 0) .or. turned(i) /= cmplx(s, -s)) error stop 2
      all_best = all_best + max(best, 0.0)
    end do
    if (total /= all_best) error stop 3
  end subroutine

  subroutine check_transpose(a)
    real, intent(in) :: a(:,:)
    real :: b(size(a, 2), size(a, 1))
    integer :: i, j
    b = transpose(a)
    do j = 1, size(a, 2)
      do i = 1, size(a, 1)
        if (b(j, i) /= a(i, j)) error stop 4
      end do
    end do
  end subroutine

  subroutine check_repetition(a, trips, counts)
    real, intent(in) :: a(:,:)
    integer, intent(in) :: trips
    integer, intent(out) :: counts(:,:)
    complex :: z(size(a, 1), size(a, 2))
    real :: late(size(a, 1), size(a, 2))
    integer :: trip, i, j, steps
    z = cmplx(a, 1)
    counts = 0
    do trip = 1, trips
      where (real(z) < 9)
        z = z + (1, 2)
        counts = counts + 1
      end where
    end do
    ! A mask that is false everywhere in one trip may be true in the next.
    late = 0
    do trip = 1, trips
      where (a + 3 < trip) late = late + 1
    end do
    do j = 1, size(a, 2)
      do i = 1, size(a, 1)
        steps = max(min(9 - int(a(i, j)), trips), 0)
        if (counts(i, j) /= steps .or. z(i, j) /= cmplx(a(i, j) + steps, 1 + 2*steps)) error stop 5
        if (late(i, j) /= max(trips - 3 - a(i, j), 0.0)) error stop 6
      end do
    end do
  end subroutine

  subroutine check_pairs(x, f)
    real, intent(in) :: x(:,:)
    real, intent(out) :: f(:,:)
    integer :: i, j
    f = 0
    do i = 1, size(x, 2)
      do j = i + 1, size(x, 2)
        f(:, i) = f(:, i) + (x(:, j) - x(:, i))
        f(:, j) = f(:, j) - (x(:, j) - x(:, i))
      end do
    end do
    f = f + size(x, 2)*x
    do i = 1, size(x, 2)
      if (any(f(:, i) /= sum(x, dim=2))) error stop 7
    end do
  end subroutine
end module

program strips
  use strip_checks
  implicit none
  integer, parameter :: extents(*) = [0, 1, 2, 31, 32, 33, 257, 511, 512, 513, 1030]
  real, allocatable :: a(:,:), x(:,:), f(:,:)
  integer, allocatable :: counts(:,:)
  integer :: k, m, n, i
  do k = 1, size(extents)
    n = extents(k)
    do m = 0, 39, 13
      a = reshape([(real(mod(i*7 + i/5, 13)), i = 1, n*m)], [n, m])
      allocate(counts(n, m))
      call check_reductions(a, [(real(mod(i, 5)), i = 1, m)])
      call check_transpose(a)
      call check_repetition(a, m/2 - 1, counts)
      deallocate(counts)
    end do
    allocate(x(3, n), f(3, n))
    x = reshape([(real(mod(i, 11)), i = 1, 3*n)], [3, n])
    call check_pairs(x, f)
    deallocate(x, f)
  end do
end program
