! F2018 16.9.56 and 16.9.67: CSHIFT and EOSHIFT, for any count and dimension, with a count or a boundary
! for each line.
program shifts
  implicit none
  integer :: a(-1:2, 3), dim, count, i
  a = reshape([(i, i = 1, 12)], [4, 3]) + command_argument_count()
  do dim = 1, 2
    do count = -9, 9
      call check(a, count, dim)
      call check(a(2:-1:-2, :), count, dim)
      call check(a(1:0, :), count, dim)
    end do
  end do
  call optional_arguments(a(:, 1))
  call optional_arguments(a(:, 1), 7, 1)
  call other_types()
contains
  subroutine check(x, count, dim)
    integer, intent(in) :: x(:, :), count, dim
    integer, dimension(size(x, 1), size(x, 2)) :: turned, dropped, each_turned, each_dropped
    integer :: counts(size(x, 3 - dim)), at(2), i, j, line
    counts = [(count - 2*i, i = 1, size(counts))]
    turned = cshift(x, count, dim)
    dropped = eoshift(x, int(count, 1), dim=dim)
    each_turned = cshift(x, counts, dim)
    each_dropped = eoshift(x, counts, -counts, dim)
    do j = 1, size(x, 2)
      do i = 1, size(x, 1)
        at = [i, j]
        line = at(3 - dim)
        if (turned(i, j) /= moved(x, at, dim, count) .or. dropped(i, j) /= moved(x, at, dim, count, 0)) error stop 1
        if (each_turned(i, j) /= moved(x, at, dim, counts(line))) error stop 2
        if (each_dropped(i, j) /= moved(x, at, dim, counts(line), -counts(line))) error stop 3
      end do
    end do
  end subroutine

  integer function moved(x, at, dim, count, boundary)
    integer, intent(in) :: x(:, :), at(2), dim, count
    integer, intent(in), optional :: boundary
    integer :: from(2)
    from = at
    from(dim) = 1 + modulo(at(dim) + count - 1, size(x, dim))
    moved = x(from(1), from(2))
    if (present(boundary) .and. from(dim) /= at(dim) + count) moved = boundary
  end function

  subroutine optional_arguments(v, boundary, dim)
    integer, intent(in) :: v(4)
    integer, intent(in), optional :: boundary, dim
    if (any(cshift(v, -1, dim) /= [4, 1, 2, 3])) error stop 11
    if (any(eoshift(v, 1, boundary, dim) /= [2, 3, 4, merge(7, 0, present(boundary))])) error stop 12
    if (any(eoshift(v, huge(1_8) - v(1) + 1) /= 0) .or. any(cshift(v, huge(1_8)) /= [4, 1, 2, 3])) error stop 13
  end subroutine

  subroutine other_types()
    character(2) :: s(3)
    logical :: p(2)
    complex :: z(2)
    s = ['ab', 'cd', 'ef']
    s = eoshift(cshift(s, 1), -1)
    if (any(s /= ['  ', 'cd', 'ef'])) error stop 21
    if (any(eoshift(s // 'x', 2, 'end') /= ['efx', 'end', 'end'])) error stop 22
    p = .true.
    z = (1, 1)
    if (any(eoshift(p, 1) .neqv. [.true., .false.]) .or. any(eoshift(z, -1) /= [(0, 0), (1, 1)])) error stop 23
  end subroutine
end program
