! F2018 11.2.1: END IF, END SELECT, END DO, END BLOCK and the END of a procedure can be branched to from within, and
! a labelled statement that ends a DO is part of it.
program labels_on_end_statements
  implicit none
  integer :: i, total

  total = 0
  do 10 i = 1, 4
    if (i == 2) go to 10
    total = total + i
10 continue
  if (total /= 8) error stop 1

  do 20, i = 1, 4
    if (i > 2) go to 20
    total = total + 10
20 end do
  if (total /= 28 .or. i /= 5) error stop 2

  if (total > 0) then
    go to 30
    error stop 3
  else
    error stop 4
30 end if

  select case (total)
  case (28)
    go to 40
    error stop 5
  case default
    error stop 6
40 end select

  block
    go to 50
    error stop 7
50 end block

  call leave_early(total)
  if (total /= 0) error stop 8
contains
  subroutine leave_early(n)
    integer, intent(out) :: n
    n = 0
    go to 60
    n = 1
60 end subroutine
end program
