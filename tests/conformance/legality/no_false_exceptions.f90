! Only the operations that the program asks for may signal an exception (F2018 17.3): not those that a mask or a branch
! leaves out, and not the bookkeeping of MAXVAL and its kin when every element is an ordinary number.
! flags: -ffpe-trap=invalid,zero,overflow
program no_false_exceptions
  implicit none
  integer, volatile :: unknown_size = 100
  real, volatile :: unknown_large = 1e30
  integer :: n, i

  n = unknown_size
  call check_extrema(reshape([(real(mod(i * 37, 101)), i = 1, n * n)], [n, n]))
  call check_masks([(real(mod(i, 3)), i = 1, n)], unknown_large)

contains

  subroutine check_extrema(u)
    real, intent(in) :: u(:, :)
    if (maxval(u(:, 1)) /= 100 .or. minval(u(:, 1)) /= 1) error stop 1
    if (maxval(u) /= 100 .or. minval(u) /= 0) error stop 2
    if (minval(u, mask=u > 50) /= 51) error stop 3
    if (maxval(u(:, 1), mask=u(:, 1) > 200) /= -huge(u)) error stop 4
    if (any(maxval(u, dim=1) < 99)) error stop 5
    if (any(minval(u, dim=2) > 1)) error stop 6
    if (any(maxloc(u(:, 1)) /= [30])) error stop 7
    if (any(minloc(u, mask=u > 0) /= [71, 1])) error stop 8
  end subroutine

  subroutine check_masks(b, large)
    real, intent(in) :: b(:), large
    real :: a(size(b))
    integer :: whole(size(b)), far(size(b)), i

    a = 2
    where (b /= 0) a = a / b
    if (any(a(1:3) /= [2, 1, 2])) error stop 11
    where (b > 1) a = log(b - 1) + sqrt(b - 1)
    if (any(a(1:3) /= [2, 1, 2])) error stop 12
    where (a < 0) a = large * large
    do i = 1, size(a)
      if (a(i) < 0) a(i) = 1 / b(3)
    end do
    if (any(a(1:3) /= [2, 1, 2])) error stop 13

    whole = 1
    where (b * large < 1e9) whole = int(b * large)
    where (whole < 0) whole = 100 / int(b(3))
    if (any(whole(1:3) /= [1, 1, 0])) error stop 14

    far = huge(far)
    far(2) = 3
    forall (i = 1:size(a), far(i) <= size(b)) a(i) = b(far(i))
    if (any(a(1:3) /= [2, 0, 2])) error stop 15
  end subroutine
end program
