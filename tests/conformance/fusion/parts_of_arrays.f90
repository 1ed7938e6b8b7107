! Statements on parts of arrays mean the same whatever the bounds are, and whether the parts meet or only adjoin.
module parts
  implicit none
contains
  subroutine second_differences(a, r, n)
    integer, allocatable, intent(inout) :: a(:, :), r(:, :)
    integer, intent(in) :: n
    integer :: flux(3, n - 1)
    flux = a(1:3, 2:n) - a(1:3, 1:n - 1)
    r(1:3, 2:n - 1) = flux(:, 2:) - flux(:, :n - 2)
    a(1:3, 2:n - 1) = a(1:3, 2:n - 1) + r(1:3, 2:n - 1)
  end subroutine

  subroutine components(a, n, last)
    integer, intent(in) :: n, last
    integer, intent(inout) :: a(n)
    integer :: fixed(n, 3), chosen(n, 3), k
    do k = 1, 3
      fixed(:, k) = k*a
    end do
    fixed(2:, 2:3) = fixed(2:, 2:3) - fixed(:n - 1, 1:2)
    chosen = fixed(:, 3:1:-1)
    a(2:) = chosen(2:, last) + chosen(:n - 1, 3) + fixed(2:, 2)
  end subroutine

  function multiplied(a, b) result(c)
    real, intent(in) :: a(:, :), b(:, :)
    real :: c(size(a, 1), size(b, 2))
    integer :: i, j
    do j = 1, size(b, 2)
      do i = 1, size(a, 1)
        c(i, j) = sum(a(i, :)*b(:, j))
      end do
    end do
  end function

  logical function trailing_updates_agree(n, k)
    integer, intent(in) :: n, k
    real :: a(n, n), b(n, n)
    integer :: i
    a = reshape([(mod(i, 3), i=1, n*n)], [n, n])
    b = a
    a(k + 1:, k + 1:) = a(k + 1:, k + 1:) - matmul(a(k + 1:, :k), a(:k, k + 1:))
    b(k + 1:, k + 1:) = b(k + 1:, k + 1:) - multiplied(b(k + 1:, :k), b(:k, k + 1:))
    a(k:, k:) = a(k:, k:) - matmul(a(k:, :k), a(:k, k:))
    b(k:, k:) = b(k:, k:) - multiplied(b(k:, :k), b(:k, k:))
    trailing_updates_agree = all(a == b)
  end function

  subroutine shift_up(x, n)
    integer, intent(in) :: n
    integer, intent(inout) :: x(*)
    x(2:n) = x(1:n - 1)
  end subroutine

  subroutine negate(x, n)
    integer, intent(in) :: n
    integer, intent(inout) :: x(n)
    x = -x
  end subroutine

  subroutine leading_parts(a, n)
    integer, intent(in) :: n
    integer, intent(inout) :: a(n)
    integer :: work(n)
    work = a + 1
    call shift_up(work, n)
    call negate(work, n/2)
    a = work
  end subroutine
end module

program parts_of_arrays
  use parts
  implicit none
  integer, parameter :: lowers(*) = [1, 0, -700]
  integer, allocatable :: a(:, :), r(:, :), v(:)
  integer :: n, k, i
  n = 1400 + command_argument_count()
  do k = 1, size(lowers)
    allocate (a(lowers(k):3, lowers(k):n), r(0:3, lowers(4 - k):n + 1), source=0)
    a(1:, 1:) = spread([(i*i, i=1, n)], 1, 3)
    call second_differences(a, r, n)
    if (any(r(1:, 2:n - 1) /= 2) .or. any(a(2, 2:n - 1) /= [(i*i + 2, i=2, n - 1)])) error stop 1
    deallocate (a, r)
  end do
  v = [(i, i=1, n)]
  call components(v, n, n - 1399)
  if (any(v(2:) /= [(3*i + 2, i=2, n)])) error stop 2
  if (.not. trailing_updates_agree(n/20, 9)) error stop 3
  v = [(i, i=1, n)]
  call leading_parts(v, n)
  if (any(v /= [-2, (-i, i=2, n/2), (i, i=n/2 + 1, n)])) error stop 4
end program
