! Columns that a vector subscript rearranges get the old values (F2018 10.2.1.3), also when it repeats or omits some.
program moved_columns
  implicit none
  integer, parameter :: heights(*) = [0, 3, 70], n = 5
  integer :: h, code, j

  do h = 1, size(heights)
    do code = 0, n**n - 1
      call every_form(heights(h), [(mod(code/n**(j - 1), n) + 1, j = 1, n)])
    end do
  end do
contains
  subroutine every_form(m, order)
    integer, intent(in) :: m, order(n)
    integer :: u(m, n), old(m, n), q(m, 2, n), i, j
    integer, allocatable :: a(:, :)

    old = reshape([(i, i = 1, m*n)], [m, n])
    u = old
    call whole(u, order)
    if (any(u /= old(:, order))) error stop 1
    u = old
    call whole(u(m:1:-1, n:1:-1), order)
    if (any(u(:, n:1:-1) /= old(:, n + 1 - order))) error stop 2
    u = old
    u(2:, 2:4) = u(2:, order(:3))
    if (any(u(2:, 2:4) /= old(2:, order(:3)))) error stop 3
    if (any(u(:min(1, m), :) /= old(:min(1, m), :)) .or. any(u(:, [1, 5]) /= old(:, [1, 5]))) error stop 4
    q(:, 1, :) = old
    q(:, 2, :) = -old
    q = q(:, :, order)
    if (any(q(:, 1, :) /= old(:, order)) .or. any(q(:, 2, :) /= -old(:, order))) error stop 5
    do j = n - 1, n
      a = old
      call reallocated(a, order(:j))
      if (size(a, 2) /= j) error stop 6
      if (any(a /= old(:, order(:j)))) error stop 7
    end do

    ! These do more than move columns.
    u = old
    u(2:, :) = u(:m - 1, order)
    if (any(u(2:, :) /= old(:m - 1, order))) error stop 8
    u = old
    u = u(:, order) + u
    if (any(u /= old(:, order) + old)) error stop 9
    if (m == 0) return
    u = old
    u(1, :) = order
    u = u(:, u(1, :))
    if (any(u(2:, :) /= old(2:, order)) .or. any(u(1, :) /= order(order))) error stop 10
  end subroutine

  subroutine whole(u, order)
    integer :: u(:, :), order(:)
    u = u(:, order)
  end subroutine

  subroutine reallocated(a, order)
    integer, allocatable :: a(:, :)
    integer :: order(:)
    a = a(:, order)
  end subroutine
end program
