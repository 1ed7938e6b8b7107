! Defined input, with a format and list-directed. The child's conditions end the parent statement.
module texts
  implicit none
  type text
    private
    character(:), allocatable, public :: value
  end type
  type plain
    sequence
    integer :: n
  end type
  interface read(formatted)
    module procedure get_text, get_plain
  end interface
contains
  subroutine get_text(x, unit, iotype, v_list, iostat, iomsg)
    class(text), intent(inout) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    character(20) :: word
    if (iotype == 'LISTDIRECTED') then
      read (unit, *, iostat=iostat, iomsg=iomsg) word
      x%value = trim(word)
    else
      read (unit, '(a)', iostat=iostat, iomsg=iomsg) word(:v_list(1))
      x%value = word(:v_list(1))
    end if
  end subroutine
  subroutine get_plain(x, unit, iotype, v_list, iostat, iomsg)
    type(plain), intent(inout) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    read (unit, '(i2)', iostat=iostat, iomsg=iomsg) x%n
    x%n = -x%n
  end subroutine
end module

program formatted_input
  use texts
  implicit none
  type(text) :: t(2)
  type(plain) :: p
  character(60) :: line, message
  integer :: unit, n, status
  line = 'abcde12 7'
  read (line, '(dt(2),dt(3),dt,i2)') t, p, n
  if (t(1)%value /= 'ab' .or. t(2)%value /= 'cde' .or. p%n /= -12 .or. n /= 7) error stop 1
  open (newunit=unit, status='scratch')
  write (unit, '(a)') 'one two 3', 'xyz 4', 'no 5'
  rewind (unit)
  read (unit, *) t, n
  if (t(1)%value /= 'one' .or. t(2)%value /= 'two' .or. n /= 3) error stop 2
  read (unit, '(dt(3),dt)') t(2), p
  if (t(2)%value /= 'xyz' .or. p%n /= -4) error stop 3
  n = 0
  read (unit, '(dt,i2)', iostat=status, iomsg=message) p, n
  if (status <= 0 .or. n /= 0 .or. index(message, 'integer') == 0) error stop 4
  line = 'no'
  read (line, '(dt)', err=10) p
  error stop 5
10 close (unit)
end program
