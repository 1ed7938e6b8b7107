! F2018 15.5.2.12: an absent dummy may be the optional argument of an elemental intrinsic, whatever its kind and rank.
program absent_intrinsic_arguments
  implicit none
  real :: x(3) = [1, 2, 3]
  if (any(joined(x) /= x)) error stop 1
  if (any(joined(x, [4d0, 5d0, 6d0]) /= [(1, 4), (2, 5), (3, 6)])) error stop 2
  if (any(lifted(x) /= x)) error stop 3
  if (any(lifted(x, 7) /= [(1, 7), (2, 7), (3, 7)])) error stop 4
  if (any(masked(x) /= [0, 2, 3])) error stop 5
  if (any(masked(x, -x) /= [(0, 0), (2, -2), (3, -3)])) error stop 6
  if (any(largest([1_8, 5_8]) /= [2, 5])) error stop 7
  if (any(largest([1_8, 5_8], [3, 4]) /= [3, 5])) error stop 8
  if (any(largest([1_8, 5_8], scalar=9_2) /= 9)) error stop 9
  if (smallest(3d0) /= 2 .or. smallest(3d0, 1.5) /= 1.5) error stop 10
contains
  function joined(x, y)
    real, intent(in) :: x(:)
    real(8), intent(in), optional :: y(:)
    complex :: joined(size(x))
    joined = cmplx(x, y)
  end function

  function lifted(x, y)
    real, intent(in) :: x(:)
    integer, intent(in), optional :: y
    complex :: lifted(size(x))
    lifted = cmplx(x, y)
    lifted(1) = cmplx(x(1), y)
  end function

  function masked(x, y)
    real, intent(in) :: x(3)
    real, intent(in), optional :: y(3)
    complex :: masked(3)
    masked = 0
    where (x > 1) masked = cmplx(x, y)
  end function

  function largest(a, array, scalar)
    integer(8), intent(in) :: a(:)
    integer, intent(in), optional :: array(:)
    integer(2), intent(in), optional :: scalar
    integer(8) :: largest(size(a))
    largest = max(a, 2_8, array, scalar)
  end function

  real(8) function smallest(a, b)
    real(8), intent(in) :: a
    real, intent(in), optional :: b
    smallest = min(a, 2d0, b)
  end function
end program
