! A namelist's variables, their elements and their components go to their procedures, with IOTYPE 'NAMELIST'.
module angles
  implicit none
  type angle
    integer :: degrees = 0
  contains
    procedure :: put, get
    generic :: write(formatted) => put
    generic :: read(formatted) => get
  end type
  type, extends(angle) :: bearing
    integer :: spare = 0
  contains
    procedure :: put => put_bearing
  end type
  type route
    integer :: legs = 0
    type(angle) :: turn
  end type
contains
  subroutine put(x, unit, iotype, v_list, iostat, iomsg)
    class(angle), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    if (iotype /= 'NAMELIST' .or. size(v_list) /= 0) error stop 1
    write (unit, '(i3.3,"d")', iostat=iostat) x%degrees
  end subroutine
  subroutine put_bearing(x, unit, iotype, v_list, iostat, iomsg)
    class(bearing), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write (unit, '(i3.3,"b")', iostat=iostat) x%degrees
  end subroutine
  subroutine get(x, unit, iotype, v_list, iostat, iomsg)
    class(angle), intent(inout) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    character :: suffix
    read (unit, '(i3,a)', iostat=iostat, iomsg=iomsg) x%degrees, suffix
  end subroutine
end module

program namelist
  use angles
  implicit none
  type(angle) :: one, several(2)
  type(route) :: trip
  class(angle), allocatable :: any_kind(:)
  character(80) :: lines(9)
  integer :: last, unit
  namelist /group/ one, several, trip, any_kind, last
  one%degrees = 10
  several%degrees = [20, 30]
  trip = route(2, angle(40))
  any_kind = [bearing(50, -1), bearing(60, -1)]
  last = 7
  lines = ''
  write (lines, nml=group)
  if (.not. (holds('ONE=010d') .and. holds('020d') .and. holds('030d') .and. holds('TRIP%TURN=040d'))) error stop 2
  if (.not. (holds('050b') .and. holds('060b'))) error stop 3

  open (newunit=unit, status='scratch')
  write (unit, '(a)') '&group one=011d, trip%turn=041d, several(2)=031d,', 'any_kind(1)=051b, any_kind(2)=061b, last=8 /'
  rewind (unit)
  read (unit, nml=group)
  if (one%degrees /= 11 .or. trip%turn%degrees /= 41 .or. last /= 8) error stop 4
  if (any(several%degrees /= [20, 31])) error stop 5
  if (any(any_kind%degrees /= [51, 61])) error stop 6
contains
  logical function holds(text)
    character(*), intent(in) :: text
    holds = any(index(lines, text) > 0)
  end function
end program
