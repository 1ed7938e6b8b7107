! With -fexternal-blas, MATMUL calls BLAS where the strides allow it, and gives the same products.
!
! RUN: %situ -O2 -fexternal-blas %s -lopenblas -o %t && %t && nm -u %t | FileCheck %s
! CHECK: dgemm_
! CHECK: sgemm_
program external_blas
  implicit none
  real(8), allocatable :: a(:, :), b(:, :), c(:, :)
  integer :: i

  a = reshape([(mod(i, 7), i = 1, 80*70)], [80, 70])
  b = reshape([(mod(i, 5), i = 1, 70*60)], [70, 60])
  c = matmul(a, b)
  call expect(a, b, 1)
  c = matmul(transpose(b), transpose(a(:50, :)))
  call expect(transpose(b), transpose(a(:50, :)), 2)
  c = matmul(a(::2, :), b(70:1:-1, :))
  call expect(a(::2, :), b(70:1:-1, :), 3)
  c = matmul(real(a), real(b))
  call expect(a, b, 4)
contains
  subroutine expect(left, right, code)
    real(8), intent(in) :: left(:, :), right(:, :)
    integer, intent(in) :: code
    integer :: row, column
    do column = 1, size(right, 2)
      do row = 1, size(left, 1)
        if (c(row, column) /= sum(left(row, :)*right(:, column))) error stop code
      end do
    end do
  end subroutine
end program
