! An optional dummy may be the Y of CMPLX, whatever its type and kind, and counts as zero when it is absent.
program optional_imaginary_part
  implicit none
  if (any(join(1.0) /= (1, 0))) error stop 1
  if (any(join(1.0, 2d0, 2) /= (1, 2))) error stop 2
contains
  function join(x, y, n) result(z)
    real, intent(in) :: x
    real(8), intent(in), optional :: y
    integer, intent(in), optional :: n
    complex(8) :: z(3)
    z = [complex(8) :: cmplx(x, y), cmplx(x, y, 8), cmplx(x, n)]
  end function
end program
