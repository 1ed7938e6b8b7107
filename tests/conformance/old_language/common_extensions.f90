! What gfortran takes without an option, or with a mere permission.
! flags: -fallow-invalid-boz -fbackslash -w
program main
  logical :: flags(2), given = 2
  integer :: k, mask(3)
  data mask /x'ff', '17'o, '101'b/
  flags = [0, 7]
  k = flags(2)
  if (flags(1) .or. k /= 1 .or. .not. given) error stop 1
  if (any((flags .xor. .true.) .neqv. [.true., .false.])) error stop 2
  if (any(mask /= [255, 15, 5])) error stop 3
  if ('\x41\u0042' /= 'AB' .or. len('\xg') /= 3) error stop 4
  if (%loc(k) /= loc(k)) error stop 5
  if (odd(3) /= 1) error stop 6
  if (mask(k + 1.9) /= 15) error stop 7
end program
recursive real function even(n) result(r)
  r = 1
  if (n > 0) r = odd(n - 1)
  return
entry odd(n) result(r)
  r = 0
  if (n > 0) r = even(n - 1)
end function
