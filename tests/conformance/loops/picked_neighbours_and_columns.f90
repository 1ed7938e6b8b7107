! Loops read only the neighbour that a test picks, and add the columns of a matrix in order.
program picked_neighbours_and_columns
  implicit none
  real(8), allocatable :: s(:), q(:), f(:), a(:,:), y(:)
  integer :: n, i, j
  do n = 1, 70, 3
    s = [(real(mod(i*i, 5) - 2, 8), i = 1, n - 1), 1d0]
    q = [(real(i*i, 8), i = 1, n)]
    f = 0*q
    call upwind(n, s, q, f)
    if (any(f /= merge(eoshift(q, 1), q, s < 0))) error stop 1
    a = reshape([((real(mod(i + 2*j, 3), 8), i = 1, n), j = 1, 9)], [n, 9])
    y = 0*q
    call horner(n, a, y)
    if (any(y /= matmul(a, [(2d0**(9 - j), j = 1, 9)]))) error stop 2
  end do
contains
  subroutine upwind(n, s, q, f)
    integer :: n, i, donor
    real(8) :: s(n), q(n), f(n)
    do i = 1, n
      donor = i
      if (s(i) < 0) donor = i + 1
      f(i) = q(donor)
    end do
  end subroutine

  subroutine horner(n, a, y)
    integer :: n, j
    real(8) :: a(:,:), y(n)
    do j = 1, size(a, 2)
      y = 2*y + a(:,j)
    end do
  end subroutine
end program
