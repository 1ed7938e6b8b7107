! F2018 12.11.2, 12.11.3: a condition ends the input list, so nothing later in it is evaluated.
! gfortran 16 goes on evaluating subscripts.
program condition_ends_the_list
  implicit none
  integer :: n, values(3), status, i, calls
  character(4) :: line

  calls = 0
  line = 'bad'
  read (line, *, iostat=status) n, values(counted(n)), (values(i), i = 1, counted(n))
  if (status <= 0 .or. calls /= 0) error stop 1
  line = '1'
  read (line, *, end=10) (values(i), n, values(:counted(n)), i = 1, 2)
  error stop 2
10 if (calls /= 0) error stop 3
  line = '2 7'
  read (line, *, iostat=status) n, values(counted(n))
  if (status /= 0 .or. calls == 0 .or. values(2) /= 7) error stop 4
contains
  integer function counted(position)
    integer, intent(in) :: position
    calls = calls + 1
    counted = max(1, min(position, 3))
  end function
end program
