! F2018 12.4 and 13.2.2: each element of a character array is a record of an internal file, and the elements of an
! array format are joined.
program internal_files
  implicit none
  character(4) :: page(2, 3), pieces(4)
  character(:), allocatable :: text, form
  integer :: a(3), i, status

  page = '----'
  write (page, '(i2)') 1, 2, 3
  if (any(page /= reshape([' 1  ', ' 2  ', ' 3  ', '----', '----', '----'], [2, 3]))) error stop 1
  write (page(2, 3:1:-1), '(i3)') 7, 8, 9
  if (any(page(2, :) /= ['  9', '  8', '  7']) .or. any(page(1, :) /= [' 1  ', ' 3  ', '----'])) error stop 2
  read (page(2, :), '(i4)') a
  if (any(a /= [9, 8, 7])) error stop 3
  write (page(1, :)(2:3), '(a)') 'ab', 'cd', 'ef'
  if (any(page(1, :) /= [' ab ', ' cd ', '-ef-'])) error stop 4
  read (page(2, :2), *, iostat=status) a
  if (.not. is_iostat_end(status)) error stop 5

  pieces = ['(i2,', 'junk', 'a)  ', 'junk']
  text = repeat('.', 6)
  write (text, pieces(::2)) 5, 'x'
  if (text /= ' 5x' .or. len(text) /= 6) error stop 6
  do i = 1, 3
    form = '(i'//achar(48 + i)//'.'//achar(48 + i)//')'
    write (text(i:), form) i
  end do
  if (text /= '10003') error stop 7
  write (text, 10) 2.5
10 format (sp, f4.1, 'hi')
  if (text /= '+2.5hi') error stop 8
  write (text, '(2f3.0)', sign='plus', round='up') 1.1, 2.1
  if (text /= '+2.+3.') error stop 9
  write (text, *, delim='quote') 'ab'
  if (adjustl(text) /= '"ab"') error stop 10

  if (any(doubled(['12', '34']) /= ['24', '68'])) error stop 11
  text = '1 2 3'
  a(1) = 9
  read (text, *) a(3:1:-1)
  if (a(1) /= 3) error stop 12
  block
    character(4) :: records(2)
    integer :: status
    write (records(2:1), '(i4)', iostat=status) 7
    if (.not. is_iostat_end(status)) error stop 13
    read (records(2:1), *, iostat=status) a(1)
    if (.not. is_iostat_end(status)) error stop 14
  end block
contains
  elemental character(2) function doubled(digits)
    character(*), intent(in) :: digits
    integer :: n
    read (digits, *) n
    write (doubled, '(i2)') 2*n
  end function
end program
