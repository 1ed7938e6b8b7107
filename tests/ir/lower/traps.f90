! Under -ffpe-trap, arithmetic that a test guards is not run ahead of the test, and no step that the program did not
! ask for signals.
! RUN: for flags in -O0 '-O2 -fparallel' '-O3 -march=native'; do \
! RUN:   %situ $flags -ffpe-trap=invalid,zero,overflow,underflow,denormal %s -o %t && \
! RUN:   SITU_PARALLEL_THRESHOLD=10 OMP_NUM_THREADS=2 %t || exit 1; done
program traps
  implicit none
  integer, volatile :: unknown_size = 99
  real, volatile :: zero = 0, one = 1, largest = huge(1.0)
  integer :: i

  call check_masks([(real(mod(i, 3)), i = 1, unknown_size)], cmplx(zero, zero))
  call check_extrema([(real(mod(i, 3)), i = 1, unknown_size)])
  if (zero**unknown_size /= 0) error stop 21
  if (modulo(0.75 * largest, largest) /= 0.75 * largest) error stop 22
  if (abs(cmplx(0.6 * largest, 0.6 * largest)) < 0.8 * largest) error stop 23
  if (abs(cmplx(one, 1e-30 * one)) /= 1) error stop 24

contains

  subroutine check_masks(b, nothing)
    real, intent(in) :: b(:)
    complex, intent(in) :: nothing
    real :: a(size(b))
    complex :: z(size(b))
    integer :: whole(size(b)), i

    a = 0
    do i = 1, size(b)
      if (b(i) > 1) a(i) = 1 / sqrt(b(i) - 1)
    end do
    where (b /= 0) a = a + 1 / b
    if (sum(a) /= 82.5) error stop 1
    a = 2 / merge(b, 1.0, b /= 0)
    if (sum(a) /= 165 .or. sum(1 / b, mask=b /= 0) /= 49.5) error stop 2
    forall (i = 1:size(b), b(i) > 0) a(i) = log(b(i))
    if (any(a(1:3:2) /= [0, 2])) error stop 3

    whole = int(b)
    if (sum(2 / whole, mask=whole /= 0) /= 99 .or. sum(merge(2 / whole, 0, whole /= 0)) /= 99) error stop 4

    z = (2, 2)
    do i = 1, size(b)
      if (b(i) > 5) z(i) = z(i) / nothing
    end do
    where (b /= 0) z = z / cmplx(b, b)
    if (any(z(1:3) /= [(2, 0), (1, 0), (2, 2)])) error stop 5
  end subroutine

  subroutine check_extrema(b)
    real, intent(in) :: b(:)
    if (maxval(b, mask=[(i < 2, i = 1, size(b))]) /= 1) error stop 11
    if (maxval(b, mask=b > 7) /= -huge(b) .or. minval(b(:int(zero))) /= huge(b)) error stop 12
    if (maxval([1.0, zero]) /= 1 .or. maxval(log(b), mask=b == 1) /= 0) error stop 13
  end subroutine
end program
