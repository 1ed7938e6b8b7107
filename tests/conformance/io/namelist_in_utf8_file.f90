! F2018 13.11: default strings in a namelist keep their values in a UTF-8 file. gfortran 16 overruns them.
program namelist_in_utf8_file
  implicit none
  character(4) :: words(4)
  character(8) :: encoding
  integer :: unit
  namelist /group/ words

  words = ['ab', 'cd', 'ef', 'gh']
  open (newunit=unit, status='scratch', encoding='utf-8')
  write (unit, group)
  write (unit, '(a)') '&group words(1)="xyz" /'
  rewind (unit)
  words = ''
  read (unit, group)
  if (any(words /= ['ab', 'cd', 'ef', 'gh'])) error stop 1
  read (unit, group)
  if (any(words /= ['xyz', 'cd ', 'ef ', 'gh '])) error stop 2
  inquire (unit, encoding=encoding)
  if (encoding /= 'UTF-8') error stop 3
end program
