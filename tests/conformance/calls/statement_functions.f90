! A statement function converts its value to its own type, sees its host's variables, and evaluates an argument once.
program statement_functions
  implicit none
  integer :: i, calls, offset, square, inverse, whole
  real :: x, half
  character(2) :: s, swap
  square(i) = i * i + offset
  inverse(i) = 10 / i
  whole(x) = x
  half(i) = square(i) / 2
  swap(s) = s(2:2) // s(1:1)

  calls = 0
  offset = 1
  i = 7
  if (square(1 + 2) /= 10 .or. half(2) /= 2 .or. whole(2.9) /= 2 .or. i /= 7) error stop 1
  if (swap('abc') /= 'ba') error stop 2
  if (offset == 0) i = inverse(0)
  if (square(next()) /= 2) error stop 3
  if (calls /= 1) error stop 4
  offset = 0
  if (square(square(square(square(square(square(square(square(square(square(calls)))))))))) /= 1) error stop 7
  offset = 1
  call from_inside()
contains
  integer function next()
    calls = calls + 1
    next = calls
  end function
  subroutine from_inside()
    if (square(3) /= 10) error stop 5
    if (square(next()) /= 5) error stop 6
  end subroutine
end program
