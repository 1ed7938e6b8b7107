! F2018 17.11: IEEE_VALUE makes a value of each class, and the inquiries classify it, in both real kinds.
program ieee_classes
  use ieee_arithmetic
  implicit none
  type(ieee_class_type) :: classes(9)
  real :: x(9)
  real(8) :: y(9)
  integer :: i

  classes = [ieee_quiet_nan, ieee_negative_inf, ieee_negative_normal, ieee_negative_denormal, ieee_negative_zero, &
             ieee_positive_zero, ieee_positive_denormal, ieee_positive_normal, ieee_positive_inf]
  x = ieee_value(1.0, classes)
  y = ieee_value(1d0, classes)
  do i = 1, size(classes)
    if (ieee_class(x(i)) /= classes(i) .or. .not. (ieee_class(y(i)) == classes(i))) error stop 1
  end do
  call expect(ieee_is_nan(x), ieee_is_nan(y), 'TFFFFFFFF', 2)
  call expect(ieee_is_finite(x), ieee_is_finite(y), 'FFTTTTTTF', 3)
  call expect(ieee_is_negative(x), ieee_is_negative(y), 'FTTTTFFFF', 4)
  call expect(ieee_is_normal(x), ieee_is_normal(y), 'FFTFTTFTF', 5)
  call expect(ieee_unordered(x, 1.0), ieee_unordered(1d0, y), 'TFFFFFFFF', 6)
  if (any(ieee_copy_sign(2.0, x(2:)) /= [-2, -2, -2, -2, 2, 2, 2, 2])) error stop 7
  if (exponent(x(9)) /= huge(0) .or. .not. all(ieee_is_nan([spacing(x(9)), fraction(x(2))]))) error stop 8
contains
  subroutine expect(single, double, pattern, code)
    logical, intent(in) :: single(:), double(:)
    character(*), intent(in) :: pattern
    integer, intent(in) :: code
    integer :: k
    if (any(single .neqv. double) .or. any(single .neqv. [(pattern(k:k) == 'T', k = 1, len(pattern))])) error stop code
  end subroutine
end program
