! F2018 16.9: with DIM, each element of a reduction comes from one line of the argument. MASK selects the
! elements. DIM may be known only at run time, and MASK may be an absent dummy argument.
program dimensions_and_masks
  implicit none
  integer :: a(0:2, -1:2, 2), i, dim
  logical :: m(3, 4, 2)
  a = reshape([(mod(7*i*i + command_argument_count(), 13) - 5, i = 1, 24)], shape(a))
  m = reshape([(mod(i, 3) /= 0 .and. i /= 20, i = 1, 24)], shape(m))
  do dim = 1, 3
    call check_lines(a, m, dim)
    call check_lines(a(2:0:-1, ::2, :), m(:, 3:, :), dim)
    call check_lines(a(:, 1:0, :), m(:, 1:0, :), dim)
  end do
  if (any(sum(a, 2) /= a(:, -1, :) + a(:, 0, :) + a(:, 1, :) + a(:, 2, :))) error stop 21
  if (any(maxval(a, dim=3) /= max(a(:, :, 1), a(:, :, 2)))) error stop 22
  if (sum(a, m) /= sum(merge(a, 0, m)) .or. sum(sum(sum(a, 3), 1), 1) /= sum(a)) error stop 23
  if (sum(a, a(0, 0, 1) > 99) /= 0 .or. product(a(:, 0, 1), .true.) /= a(0, 0, 1)*a(1, 0, 1)*a(2, 0, 1)) error stop 24
  if (masked_sum(a) /= sum(a) .or. masked_sum(a, m) /= sum(a, m)) error stop 25
  if (count(m, kind=1) /= 15 .or. kind(count(m, 1, 8)) /= 8) error stop 26
contains
  integer function masked_sum(x, mask)
    integer, intent(in) :: x(:, :, :)
    logical, intent(in), optional :: mask(:, :, :)
    masked_sum = sum(sum(x, 2, mask))
    if (sum(x, mask=mask) /= masked_sum) error stop 27
  end function

  subroutine check_lines(x, mask, dim)
    integer, intent(in) :: x(:, :, :), dim
    logical, intent(in) :: mask(:, :, :)
    integer, allocatable :: got(:, :, :)
    integer :: want(13), extents(2), at(3), i, j, k, v
    extents = pack(shape(x), [1, 2, 3] /= dim)
    if (any(shape(sum(x, dim)) /= extents)) error stop 1
    allocate(got(extents(1), extents(2), 13))
    got(:, :, 1) = sum(x, dim, mask)
    got(:, :, 2) = product(x, dim, mask)
    got(:, :, 3) = maxval(x, dim, mask)
    got(:, :, 4) = minval(x, dim, mask)
    got(:, :, 5) = iall(x, dim, mask)
    got(:, :, 6) = iany(x, dim, mask)
    got(:, :, 7) = iparity(x, dim, mask)
    got(:, :, 8) = count(mask, dim)
    got(:, :, 9) = merge(1, 0, all(mask, dim)) + merge(2, 0, any(mask, dim)) + merge(4, 0, parity(mask, dim))
    got(:, :, 10) = maxloc(x, dim, mask)
    got(:, :, 11) = minloc(x, dim, mask, back=.true.)
    got(:, :, 12) = findloc(x, 2, dim, mask)
    got(:, :, 13) = nint(norm2(real(x, 8), dim)**2)
    do j = 1, extents(2)
      do i = 1, extents(1)
        want = [0, 1, -huge(1), huge(1), -1, 0, 0, 0, 0, 0, 0, 0, 0]
        want(3) = want(3) - 1
        do k = 1, size(x, dim)
          at = unpack([i, j], [1, 2, 3] /= dim, k)
          v = x(at(1), at(2), at(3))
          want(13) = want(13) + v*v
          if (.not. mask(at(1), at(2), at(3))) cycle
          if (v > want(3)) want(10) = k
          if (v <= want(4)) want(11) = k
          if (v == 2 .and. want(12) == 0) want(12) = k
          want(:8) = [want(1) + v, want(2)*v, max(want(3), v), min(want(4), v), iand(want(5), v), ior(want(6), v), &
                      ieor(want(7), v), want(8) + 1]
        end do
        want(9) = merge(1, 0, want(8) == size(x, dim)) + merge(2, 0, want(8) > 0) + 4*mod(want(8), 2)
        do k = 1, 13
          if (got(i, j, k) /= want(k)) error stop 1 + k
        end do
      end do
    end do
  end subroutine
end program
