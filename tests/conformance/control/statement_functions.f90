! F2018 15.6.4: a statement function's dummies are its own and take their types from outside; its value is converted.
program statement_functions
  integer :: truncated, table(2)
  double precision :: d, halved
  character(3) :: initials
  character(5) :: word
  square(x) = x * x
  hypotenuse(x, y) = sqrt(square(x) + square(y))
  truncated(x) = x * scale
  scaled_square(x) = x * x * scale
  halved(d) = d / 2
  initials(word) = word
  table(i) = 7
  x = -1
  scale = 1.5
  if (hypotenuse(3.0, 4.0) /= 5 .or. x /= -1) error stop 1
  if (truncated(3.0) /= 4) error stop 2
  if (halved(1d-300) /= 1d-300 / 2) error stop 3
  if (initials('hello') /= 'hel' .or. table(2) /= 7) error stop 4
  calls = 0
  call from_inside()
  data i /2/
contains
  ! The argument is evaluated once, however often the dummy appears.
  subroutine from_inside()
    if (scaled_square(counted()) /= 6 .or. calls /= 1) error stop 5
  end subroutine

  real function counted()
    calls = calls + 1
    counted = 2
  end function
end program
