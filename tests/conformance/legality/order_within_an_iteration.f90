! The iterations of a DO CONCURRENT may run in any order, but the statements of each still run in theirs, and so do the
! trips of a loop inside it (F2018 11.1.7.4.3).
module columns
  implicit none
contains
  subroutine add_to_five(a, n, row)
    integer, intent(in) :: n, row
    real, intent(inout) :: a(5, n)
    integer :: j
    do concurrent (j = 1:n)
      block
        integer :: k
        do k = 1, 5
          a(k, j) = exp(-a(row, j)) + a(k, j)
        end do
      end block
    end do
  end subroutine

  subroutine replace_eight(a, n, row)
    integer, intent(in) :: n, row
    real, intent(inout) :: a(8, n)
    integer :: j
    do concurrent (j = 1:n)
      block
        integer :: k
        do k = 1, 8
          a(k, j) = sqrt(3 * a(row, j) + 1) / (a(row, j) + 2) + k
        end do
      end block
    end do
  end subroutine
end module

program order_within_an_iteration
  use columns
  implicit none
  integer, parameter :: n = 200
  integer, volatile :: unknown_row = 2, unknown_count = n
  real, parameter :: early = exp(-0.5) + 0.5, second = sqrt(2.5) / 2.5 + 2
  real :: five(5, n), eight(8, n)

  five = 0.5
  call add_to_five(five, (unknown_count), (unknown_row))
  if (any(abs(five(1:2, :) - early) > 1e-4)) error stop 1
  if (any(abs(five(3:, :) - (exp(-early) + 0.5)) > 1e-4)) error stop 2

  eight = 0.5
  call replace_eight(eight, (unknown_count), (unknown_row))
  if (any(abs(eight(2, :) - second) > 1e-4)) error stop 3
  if (any(abs(eight(8, :) - (sqrt(3 * second + 1) / (second + 2) + 8)) > 1e-4)) error stop 4
end program
