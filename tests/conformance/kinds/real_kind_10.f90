! Operators and intrinsics keep all 64 bits of a real of kind 10, and folding agrees with run time.
program real_kind_10
  implicit none
  integer, parameter :: wp = 10, wanted_digits = 64
  include 'wide_real.inc'
end program
