! Strings of kind 4 are items and internal files, and a UTF-8 file holds their codes.
program kind_4_strings
  implicit none
  character(3, 4) :: words(2), back(2)
  character(12, 4) :: line, lines(2)
  character(7) :: bytes
  integer :: unit, number

  words = [4_'a' // char(233, 4) // char(8364, 4), 4_'xyz']
  open (newunit=unit, file='wide.txt', encoding='utf-8', status='replace')
  write (unit, '(a)') words
  rewind (unit)
  read (unit, '(a)') back(1), back(2)
  close (unit)
  if (any(back /= words)) error stop 1
  open (newunit=unit, file='wide.txt')
  read (unit, '(a)') bytes
  close (unit, status='delete')
  if (len_trim(bytes) /= 6 .or. ichar(bytes(4:4)) /= 226) error stop 2

  write (line, '(a, i3)') words(1), 42
  if (line /= words(1) // 4_' 42') error stop 3
  read (line(4:), *) number
  write (lines, '(i2)') number, 7
  if (any(lines /= [4_'42', 4_' 7'])) error stop 4

  inquire (iolength=number) words
  if (number /= 24) error stop 5
end program
