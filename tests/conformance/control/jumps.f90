! F2018 11.2: GO TO in its plain and computed forms, arithmetic IF, and jumps to the ends of constructs.
program jumps
  implicit none
  integer :: i, j, total
  total = 0
  i = 0
10 i = i + 1
  if (i > 4) go to 50
  go to (20, 30, 40), i
  total = total + 1000
  go to 10
20 total = total + 1
30 total = total + 10
40 total = total + 100
  go to 10
50 if (total /= 1321) error stop 1

  total = 0
  do 60 i = 1, 3
    do 60 j = 1, 3
      if (j == 2) go to 60
      total = total + 1
60 continue
  if (total /= 6) error stop 2

  do i = 1, 5
    if (i == 2) then
      go to 70
      error stop 3
    else if (i == 3) then
      go to 80
    else if (i == 4) then
      go to 90
70  end if
    total = total + i
80 end do
90 if (total /= 9 .or. i /= 4) error stop 4
  if (sign_of(-2.0) /= -1 .or. sign_of(0.0) /= 0 .or. sign_of(3.0) /= 1) error stop 5
contains
  integer function sign_of(x)
    real, intent(in) :: x
    sign_of = 0
    if (x) 10, 30, 20
10  sign_of = -2
20  sign_of = sign_of + 1
30 end function
end program
