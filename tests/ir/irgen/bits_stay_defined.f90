! Neither a position outside the word nor bits that are never read make the optimiser drop the program.
! RUN: %situ -O3 %s -o %t && %t
program bits_stay_defined
  implicit none
  integer :: position = -4, fresh(4), k
  if (ibset(8, position) /= 2**28 + 8 .or. .not. btest(2**28, position)) error stop 1
  k = 1
  call mvbits(10, 0, 32, fresh(k:k), 0)
  if (any(fresh(k:k) /= 10)) error stop 2
end program
