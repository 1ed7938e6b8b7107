! F2018 12.5.6, 12.10.2, 12.11.5: an integer or logical specifier may have any kind. An error's status is positive, and a
! failed OPEN leaves NEWUNIT= alone. gfortran 16 cuts both to fit.
program specifiers_of_every_kind
  implicit none
  integer(1) :: tiny(4)
  integer(2) :: short(4)
  integer(8) :: long(4), unit
  logical(1) :: tiny_flags(3)
  logical(8) :: long_flags(3)
  character(3) :: text

  tiny = 99
  short = 99
  long = huge(long)
  open (newunit=unit, status='scratch', access='direct', recl=12_1)
  write (unit, rec=2_2) 1, 2, 3
  inquire (unit, recl=tiny(1), nextrec=tiny(3), exist=tiny_flags(1), opened=tiny_flags(2), named=tiny_flags(3))
  inquire (unit, recl=short(1), size=short(3))
  inquire (unit, recl=long(1), number=long(3), exist=long_flags(1), opened=long_flags(2), named=long_flags(3))
  if (any(tiny /= [12, 99, 3, 99]) .or. any(short /= [12, 99, 24, 99])) error stop 1
  if (any(long /= [12_8, huge(long), unit, huge(long)])) error stop 2
  if (any(tiny_flags .neqv. [.true., .true., .false.]) .or. any(long_flags .neqv. tiny_flags)) error stop 3
  close (unit)

  open (newunit=short(1), status='scratch', access='stream')
  write (short(1), pos=5_1) 'abc'
  inquire (short(1), pos=tiny(1), size=long(1))
  inquire (iolength=short(3)) long, text
  if (tiny(1) /= 8 .or. long(1) /= 7 .or. short(3) /= 35) error stop 4
  close (short(1))

  text = 'bad'
  read (text, *, iostat=tiny(1)) unit
  if (tiny(1) <= 0) error stop 5
  unit = 2_8**40
  open (newunit=unit, file='no/such/file', status='old', iostat=long(1))
  if (long(1) <= 0 .or. unit /= 2_8**40) error stop 6
end program
