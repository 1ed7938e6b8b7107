! F2018 12.12: a function in a list may use internal files and other units, and may run a command.
! gfortran 16 never returns from the command.
program statements_within_a_list
  implicit none
  character(20) :: line

  open (10, status='scratch')
  open (11, status='scratch')
  write (10, '(a, 2i2)') nested(3), logged(4), exit_status_of('exit 5')
  rewind (10)
  read (10, '(a)') line
  if (line /= '3(2(1(0))) 4 5') error stop 1
  rewind (11)
  read (11, '(a)') line
  if (line /= 'log 4') error stop 2
contains
  recursive function nested(depth) result(text)
    integer, intent(in) :: depth
    character(:), allocatable :: text
    character(20) :: buffer
    buffer = '0'
    if (depth > 0) write (buffer, '(i0, 3a)') depth, '(', nested(depth - 1), ')'
    text = trim(buffer)
  end function

  integer function logged(value)
    integer, intent(in) :: value
    write (11, '(a, i2)') 'log', value
    flush (11)
    logged = value
  end function

  integer function exit_status_of(command) result(status)
    character(*), intent(in) :: command
    call execute_command_line(command, exitstat=status)
  end function
end program
