! BLAS and LAPACK take contiguous arrays. Given a section with gaps, situ passes a copy and copies the result back.
!
! RUN: %situ -O2 %s -lopenblas -o %t && %t | FileCheck %s
program lapack
  implicit none
  real(8), external :: ddot
  real(8) :: grid(6, 6), table(2, 3), product(6, 3)
  integer :: pivots(3), info, i

  ! The matrix is every other row and column of the grid, and the right-hand side is a row of the table.
  grid = 0
  grid(::2, ::2) = reshape([4, 1, 0, 1, 3, 1, 0, 1, 2], [3, 3])
  table(1, :) = [1, 2, 3]
  table(2, :) = matmul(grid(::2, ::2), table(1, :))

  ! CHECK: dot 46.0
  print '(a, f5.1)', 'dot', ddot(3, table(1, :), 1, table(2, 3:1:-1), 1)

  product = 0
  call dgemm('N', 'T', 3, 3, 3, 1d0, grid(::2, ::2), 3, grid(::2, ::2), 3, 0d0, product(2::2, :), 3)
  ! CHECK-NEXT: column 0.0 17.0 0.0 7.0 0.0 1.0
  print '(a, *(f5.1))', 'column', product(:, 1)

  call dgesv(3, 1, grid(::2, ::2), 3, pivots, table(2, :), 3, info)
  if (info /= 0) error stop 'the matrix is singular'
  ! CHECK-NEXT: solution 1.0 2.0 3.0
  print '(a, *(f5.1))', 'solution', (table(2, i), i = 1, 3)
end program
