! FPUTC, FGETC, FSEEK and FTELL share a unit's position.
program units
  implicit none
  character(3) :: letter
  integer :: status
  integer(2) :: small
  integer(8) :: position
  open (11, status='scratch', access='stream')
  call fputc(11, 'a')
  if (fputc(11, 'bcd') /= 0) error stop 1
  call fputc(11, 'c', small)
  if (ftell(11) /= 3 .or. small /= 0) error stop 2
  call fseek(11, -2, 2, status)
  call ftell(11, position)
  if (status /= 0 .or. position /= 1) error stop 3
  call fgetc(11, letter)
  if (letter /= 'b') error stop 4
  if (fgetc(11, letter) /= 0) error stop 5
  call fgetc(11, letter, status)
  if (status /= -1) error stop 6
  if (fnum(11) <= 2 .or. fnum(6) /= 1 .or. fnum(77) /= -1) error stop 7
  if (isatty(11) .or. isatty(77)) error stop 8
  call ttynam(11, letter)
  if (letter /= '') error stop 9
  if (ftell(77) /= -1) error stop 10
end program
