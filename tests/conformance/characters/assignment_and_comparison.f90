! F2018 10.2.1.3 and 10.1.5.5.1: assignment pads or cuts, even where the two sides overlap, and comparison pads the
! shorter operand with blanks.
program assignment_and_comparison
  implicit none
  character(6) :: s
  character(0) :: nothing
  character(3) :: names(2)
  integer :: i, n
  s = 'abc'
  if (s(4:) /= '   ' .or. s /= 'abc') error stop 1
  s = 'abcdefgh'
  s(2:) = s
  if (s /= 'aabcde') error stop 2
  s = s(3:)
  if (s//'|' /= 'bcde  |') error stop 3
  s = s(4:4)//s(:3)//s
  if (s /= 'ebcdbc') error stop 4
  nothing = s
  n = 2
  s(5:n) = 'zz'
  if (len(s(5:n)) /= 0 .or. nothing /= '' .or. s /= 'ebcdbc') error stop 5
  do i = 1, 3
    s(i:i) = achar(48 + i)
  end do
  if (s /= '123dbc') error stop 6
  if (.not. (s(:2) < s .and. s > s(:n) .and. s(:n)//achar(9) < s(:n))) error stop 7
  if (.not. (char(200 + n) > s(1:1) .and. s(:n)//char(200) > s)) error stop 8
  names = 'xyz'
  names(n) (n:) = 'Q'
  if (names(1)//names(2) /= 'xyzxQ ') error stop 9
  call automatic(4, s)
  call automatic(-1, s)
  if (kind_of('pear  ') /= 1 .or. kind_of('cat') /= 2 .or. kind_of('zebra') /= 0) error stop 10
contains
  subroutine automatic(length, prefix)
    integer, value :: length
    character(2), intent(in) :: prefix
    character(length) :: local, several(2)
    integer :: expected
    expected = max(length, 0)
    length = 100
    local = prefix//'-----'
    several = local
    if (len(local) /= expected .or. len(several) /= expected) error stop 11
    if (expected == 4 .and. several(2) /= '12--') error stop 12
  end subroutine
  integer function kind_of(word)
    character(*), intent(in) :: word
    select case (trim(word)//'')
    case ('pear', 'plum')
      kind_of = 1
    case ('a':'m')
      kind_of = 2
    case default
      kind_of = 0
    end select
  end function
end program
