! flags: -Wall -Wextra -Wno-unused -Werror
subroutine values(x, d, z, k, long, word)
  real :: x
  real(8) :: d
  complex :: z
  integer(8) :: long
  character(3) :: word
  real(8), parameter :: pi = 3.14159265358979 ! error: single precision
  integer, parameter :: half = 7/2
  d = 1/3 ! error: divides integers, and gives 0
  d = 4/3*pi ! error: divides integers, and gives 1
  x = x**(1/2) ! error: divides integers
  x = x**(7/2) + 6/3 + half
  k = k + 7/2
  k = 2.7d0 ! error: converting real(8) to integer(4) changes the value
  k = 1e6
  x = d ! error: may change the value
  x = 0.5d0
  x = z ! error: may change the value
  k = long ! error: may change the value
  d = x*0.1 + 1.50000000000000 + real(k, 8)
  word = 'four' ! error: 4 characters is cut to 3
  word = 'ab   '
  if (x == 1) k = 0 ! error: compared exactly
end subroutine
