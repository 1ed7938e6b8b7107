! F2018 16.9.73, 16.9.82 to 16.9.84: a string of no length is merely too short, and integers may have any kind.
! gfortran 16 calls the first a failure, refuses the second, and stops at an empty name.
program surroundings_at_the_edges
  implicit none
  character(0) :: empty
  character(9) :: text
  integer :: status, length
  integer(8) :: code

  call get_command(empty, length, status)
  if (status /= -1 .or. length <= 0) error stop 1
  call get_command_argument(0, empty, length, status)
  if (status /= -1 .or. length <= 0) error stop 2
  call get_command_argument(1, empty, length, status)
  if (status <= 0 .or. length /= 0) error stop 3
  call get_command_argument(2_8**32, text, status=status)
  if (status <= 0) error stop 4
  text = 'old'
  call get_environment_variable(empty, text, length, status)
  if (status /= 1 .or. length /= 0 .or. text /= '') error stop 5

  code = 2_8**40
  call execute_command_line('exit 0', exitstat=code)
  if (code /= 0) error stop 6
  code = 2_8**40
  call execute_command_line('exit 0', wait=.false., exitstat=code)
  if (code /= 2_8**40) error stop 7
end program
