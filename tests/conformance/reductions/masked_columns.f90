! F2018 16.9.184: SUM with DIM and MASK adds the chosen elements of each row, however many columns there are.
program masked_columns
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 511, 512, 513, 1300]
  integer :: n, c, j, trial
  do trial = 1, size(sizes)
    n = sizes(trial)
    do c = 0, 3
      call check([(mod(j*j, 29), j = 1, 8*n)], [(merge(2, mod(j*j + j/7, 3), j > 512 .and. j <= 1024), j = 1, n)], n, c)
    end do
  end do
contains
  subroutine check(x, label, n, c)
    integer, intent(in) :: n, c, x(8, n), label(n)
    integer :: expected(8), total(8), weight, j
    expected = matmul(x, merge(1, 0, label == c))
    if (any(sum(x, dim=2, mask=spread(label == c, 1, 8)) /= expected)) error stop 1
    total = 0
    weight = 0
    do j = 1, n
      if (label(j) == c) then
        total = total + x(:,j)
        weight = weight + j
      end if
    end do
    if (any(total /= expected) .or. weight /= sum([(j, j = 1, n)], label == c)) error stop 2
  end subroutine
end
