! F2018 16.9.193: TRANSFER to a type and back gives the value again, also in a constant and by way of a logical.
program main
  logical, parameter :: odd = transfer(42, .true.), halves(2) = transfer(sqrt(2d0), [.true.])
  integer, parameter :: back = transfer(odd, 0)
  real(8), parameter :: root = transfer(halves, 0d0)
  if (back /= 42 .or. root /= sqrt(2d0) .or. transfer(odd, 0) /= 42) error stop 1
end program
