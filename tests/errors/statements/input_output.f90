! Each I/O statement has its own specifiers, of fixed types and in certain combinations.
subroutine input_output()
  type :: list
    integer, allocatable :: items(:)
  end type
  type(list) :: whole
  character(8) :: text
  integer :: n
  real :: x
  namelist /group/ n
  write (x, *) n ! error: a unit must be a scalar integer
  write ('text', *) n ! error: an internal unit must be a character variable
  write (*, x) n ! error: a format must be
  write (*, *, end=10) n ! error: WRITE has no specifier 'end'
  write (*, *, advance='no') n ! error: ADVANCE= needs an explicit format
  write (text) n ! error: an internal unit needs a format
  write (*, nml=group) n ! error: takes no format and no list
  write (1, *, rec=1) n ! error: REC= cannot be combined
  read (1, *, iostat=x) n ! error: must be integer
  read (1, '(i1)', eor=10) n ! error: EOR= needs ADVANCE=
  read (1, '(i1)', size=n) x ! error: not supported: SIZE= in advancing input
  read (1, *) n + 1 ! error: cannot be changed
  print *, whole ! error: has pointer or allocatable components
  open (file=text) ! error: needs a unit
  open (1, file=text, file=text) ! error: is given twice
  inquire (1, file=text) ! error: either a unit or FILE=
10 close (1, 'keep') ! error: needs its keyword
end subroutine
