! As in gfortran, a literal too large for the default kind wraps there, and keeps its value in a wider kind.
! flags: -fno-range-check
program large_literals_widen
  implicit none
  integer(8), parameter :: modulus = 4294967296, least = -9999999999
  integer :: wrapped = 4294967295
  integer(2) :: short = 4294967297
  integer(8) :: state = 3
  real(8) :: scale

  scale = 4294967296
  if (modulus /= 2_8**32 .or. least /= -9999999999_8 .or. scale /= 2d0**32) error stop 1
  if (wrapped /= -1 .or. short /= 1) error stop 2
  if (state * 2147483648 /= 3 * 2_8**31 .or. mod(state + modulus, 4294967296) /= 3) error stop 3
end program
