! Operators and intrinsics keep all 113 bits of a real of kind 16, and folding agrees with run time.
program real_kind_16
  implicit none
  integer, parameter :: wp = 16, wanted_digits = 113
  include 'wide_real.inc'
end program
