! RAND and IRAND give the minimal standard sequence, and are called once for each reference, in order.
program random
  implicit none
  integer :: i, numbers(3), square(2, 2)
  real :: x
  call srand(1)
  numbers = [(irand(), i=1, 3)]
  if (any(numbers /= [16807, 282475249, 1622650073])) error stop 1
  call srand(1)
  square = irand()
  if (any(square /= 16807)) error stop 2
  numbers = numbers*0 + irand(0)
  if (any(numbers /= 282475249)) error stop 3
  if (irand(2) /= 2*16807) error stop 4
  if (irand() == irand()) error stop 5
  call srand(1)
  do i = 1, 2
    x = rand()
  end do
  if (abs(x - 282475249/2147483647.0) > 1e-6) error stop 6
  if (abs(ran() - 1622650073/2147483647.0) > 1e-6) error stop 7
end program
