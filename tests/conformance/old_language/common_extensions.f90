! What gfortran takes without an option, or with a mere permission.
! flags: -fallow-invalid-boz -fbackslash -w
program main
  logical :: flags(2), given = 2
  integer :: k, mask(3)
  character(5) :: words(2)
  type base
    real :: x, y
  end type
  type, extends(base) :: child
    integer :: k
  end type
  type(child) :: whole = child(base(1, 2), 3)
  data words(2)(2:3), words(2)(5:5) /'ab', 'c'/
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
  if (words(2) /= ' ab c') error stop 8
  if (whole%y /= 2 .or. whole%k /= 3) error stop 9
end program
recursive real function even(n) result(r)
  r = 1
  if (n > 0) r = odd(n - 1)
  return
entry odd(n) result(r)
  r = 0
  if (n > 0) r = even(n - 1)
end function
