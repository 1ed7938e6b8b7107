! An implied DO in a constant expression gives complex values of the widest kinds as it does at run time.
program wide_complex_implied_do
  implicit none
  integer :: i
  complex(16), parameter :: quad(*) = [(cmplx(i, 2 * i, 16), i = 0, 3)]
  complex(10), parameter :: extended(*) = [(cmplx(-i, i, 10) * [1, 2], i = 1, 2)]

  do i = 0, 3
    if (quad(i + 1) /= cmplx(i, 2 * i, 16)) error stop 1
  end do
  if (any(aimag(extended) /= [1, 2, 2, 4]) .or. any(real(extended) /= [-1, -2, -2, -4])) error stop 2
end program
