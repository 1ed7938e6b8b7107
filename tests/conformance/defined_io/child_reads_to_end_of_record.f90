! A child statement never advances (F2018 12.6.4.8.3), so however it meets the end of a record, the parent's next
! statement starts at the next one.
module numbers
  implicit none
  type number
    integer :: n = 0
  end type
  interface read(formatted)
    module procedure get
  end interface
  logical :: child_has_format
contains
  subroutine get(x, unit, iotype, v_list, iostat, iomsg)
    class(number), intent(inout) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    if (child_has_format) then
      read (unit, '(i3)', iostat=iostat, iomsg=iomsg) x%n
      if (is_iostat_eor(iostat)) iostat = 0
    else
      read (unit, *, iostat=iostat, iomsg=iomsg) x%n
    end if
  end subroutine
end module

program child_reads_to_end_of_record
  use numbers
  implicit none
  type(number) :: x(6)
  integer :: unit, i, way, status
  open (newunit=unit, status='scratch')
  write (unit, '(a)') '1', '2  ', '3   more', '4 ', '555', '6'
  do way = 1, 4
    child_has_format = way > 2
    x%n = 0
    rewind (unit)
    do i = 1, 6
      if (mod(way, 2) == 1) read (unit, *, iostat=status) x(i)
      if (mod(way, 2) == 0) read (unit, '(dt)', iostat=status) x(i)
      if (status /= 0) exit
    end do
    if (status /= 0 .or. any(x%n /= [1, 2, 3, 4, 555, 6])) error stop 1
  end do
  child_has_format = .false.
  x%n = 0
  rewind (unit)
  read (unit, *) x(:3)
  read (unit, '(dt/dt)') x(4:5)
  read (unit, *) i
  if (any(x%n /= [1, 2, 3, 4, 555, 0]) .or. i /= 6) error stop 2
end program
