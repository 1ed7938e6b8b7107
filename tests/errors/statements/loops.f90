! Loop variables are integers that only the loop changes, and DO CONCURRENT runs to its end.
subroutine loops(a)
  implicit none
  real :: a(10), x
  integer :: i, j
  logical :: flag
  do flag = 1, 2 ! error: must be a scalar integer
  end do
  do x = 1, 2
  end do
  do i = 1, 10, 0 ! error: the step of a loop cannot be zero
    i = 2 ! error: cannot be changed inside the DO loop
    read *, i ! error: cannot be changed inside the DO loop
  end do
  do while (i) ! error: must be logical
  end do
  do concurrent (i = 1:10)
    exit ! error: EXIT cannot leave a DO CONCURRENT
    return ! error: RETURN cannot leave a DO CONCURRENT
    go to 10 ! error: cannot be left by a jump
    call loops(a) ! error: is not pure
  end do
10 forall (x = 1:2) a(1) = 0 ! error: the index 'x' must be an integer
  forall (i = 1:2, j = 1:i) a(i) = 0 ! error: cannot be used in the bounds of its own statement
  forall (i = 1:2)
    forall (i = 1:2) a(i) = 0 ! error: already the index of an enclosing construct
    print *, i ! error: only assignments are allowed inside FORALL
  end forall
end subroutine
