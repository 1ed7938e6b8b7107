! flags: -Wall -Werror=uninitialized
subroutine parts(x, r, z)
  type point
    real :: x
    character(4) :: tag = 'none'
  end type
  type(point) :: p, q
  real, allocatable :: list(:), checked(:)
  real, pointer :: link
  real :: x, t, u
  real(8) :: r
  complex(8) :: z
  integer :: i
  x = p%x ! error: 'p' is read before it is set
  print *, q%tag
  list = [list, x] ! error: 'list' is read before it is allocated
  if (allocated(checked)) x = checked(1)
  x = link ! error: 'link' is read
  if (x > 0) then
    t = 1
  else
    x = t ! error: 't' is read
  end if
  x = t
  do i = 1, 2
    if (i == 1) then
      u = 1
    else
      x = u
    end if
  end do
  q = point(1, 'longer') ! warning: this string of 6 characters is cut to 4
  r = r + i*(3/4) ! warning: this divides integers
  r = real(1/2, 8) ! warning: this divides integers
  r = 2*3.14159265358979 ! warning: this constant is single precision
  z = cmplx(r, r) ! warning: without KIND=, CMPLX rounds real(8)
  z = cmplx(r, kind=8) + cmplx(r, r, 8) + r*3/4
end
