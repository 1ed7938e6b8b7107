! F2018 11.1.7 and 11.2: a DO's count is fixed when it starts, its variable ends one step past the last value, and
! EXIT, CYCLE and GO TO may leave any number of constructs.
program loops_and_jumps
  implicit none
  integer :: i, j, n, step, trace
  integer(1) :: small
  integer(8) :: big
  n = 3
  trace = 0
  do i = 1, n
    n = 10
    trace = trace + 1
  end do
  if (i /= 4 .or. trace /= 3) error stop 1
  do i = 5, 1
    error stop 2
  end do
  if (i /= 5) error stop 3
  step = -3
  trace = 0
  do i = 10, 1, step
    trace = 100*trace + i
  end do
  if (i /= -2 .or. trace /= 10070401) error stop 4
  trace = 0
  do small = -100, 100, 50
    trace = trace + 1
    if (small == 100) exit
  end do
  if (trace /= 5) error stop 5
  do big = 1, huge(big)
    if (big == 7) exit
  end do
  if (big /= 7) error stop 6

  trace = 0
  outer: do i = 1, 5
    do j = 1, 5
      if (j > i) cycle outer
      if (i == 4) exit outer
      trace = trace + 1
    end do
  end do outer
  if (trace /= 6 .or. i /= 4 .or. j /= 1) error stop 7
  named: if (trace == 6) then
    if (i == 4) exit named
    error stop 8
  end if named
  do while (trace > 0)
    trace = trace - 4
  end do
  if (trace /= -2) error stop 9

  ! Into the middle of a loop that is made of jumps, and back to two places.
  trace = 0
  n = 0
  go to 20
10 trace = 10*trace + 1
20 trace = 10*trace + 2
30 trace = 10*trace + 3
  n = n + 1
  go to(30, 10), n
  if (trace /= 233123) error stop 10
  do i = -1, 1
    if (i) 40, 50, 60
40  if (i /= -1) error stop 11
    go to 70
50  if (i /= 0) error stop 12
    go to 70
60  if (i /= 1) error stop 13
70 end do

  if (any([(classify(i), i=-1, 9)] /= [1, 1, 2, 0, 2, 3, 3, 3, 0, 4, 4])) error stop 14
  if (any([(chain(i), i=1, 8)] /= [(i, i=1, 7), 0])) error stop 15
contains
  integer function classify(k)
    integer, intent(in) :: k
    select case (k)
    case default
      classify = 0
    case (:0)
      classify = 1
    case (1, 3)
      classify = 2
    case (4:6)
      classify = 3
    case (8:)
      classify = 4
    end select
  end function
  integer function chain(k)
    integer, intent(in) :: k
    if (k < 2) then; chain = 1
    else if (k < 3) then; chain = 2
    else if (k < 4) then; chain = 3
    else if (k < 5) then; chain = 4
    else if (k < 6) then; chain = 5
    else if (k < 7) then; chain = 6
    else if (k < 8) then; chain = 7
    else; chain = 0
    end if
  end function
end program
