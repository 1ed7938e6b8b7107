! A literal must have a kind that exists, and fit in it.
program literals
  implicit none
  integer :: i, k
  real :: x
  complex :: z
  i = 2147483648        ! error: 2147483648 is too large for integer(4)
  i = -2147483648
  i = 128_1             ! error: too large for integer(1)
  i = 99999999999999999999999_8   ! error: too large for integer(8)
  i = 1_3               ! error: kind 3
  i = 1_k               ! error: 'k' is a variable
  x = 1e39              ! error: 1e39 is too large for real(4)
  x = 1.0d0_8           ! error: cannot have a kind
  i = 1 + z'ff'         ! error: '+' is not defined
  z = (x, 1.0)          ! error: use CMPLX
end program
