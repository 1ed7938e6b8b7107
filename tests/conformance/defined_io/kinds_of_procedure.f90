! The procedure may be a deferred binding, or an internal procedure that changes its host's variables. A child may
! inquire about its unit, use other units, and recurse.
module shapes
  implicit none
  type, abstract :: shape
  contains
    procedure(writer), deferred :: put
    generic :: write(formatted) => put
  end type
  type, extends(shape) :: chain
    integer :: n
    class(shape), allocatable :: rest
  contains
    procedure :: put => put_chain
  end type
  type count
    integer :: n
  end type
  abstract interface
    subroutine writer(x, unit, iotype, v_list, iostat, iomsg)
      import :: shape
      class(shape), intent(in) :: x
      integer, intent(in) :: unit, v_list(:)
      character(*), intent(in) :: iotype
      integer, intent(out) :: iostat
      character(*), intent(inout) :: iomsg
    end subroutine
  end interface
contains
  recursive subroutine put_chain(x, unit, iotype, v_list, iostat, iomsg)
    class(chain), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    character(4) :: digits
    write (digits, '(i0)') x%n
    write (unit, '(a)', iostat=iostat) trim(digits)
    if (allocated(x%rest)) write (unit, '("-",dt)', iostat=iostat) x%rest
  end subroutine
end module

subroutine with_host_variable()
  use shapes
  implicit none
  interface write(unformatted)
    procedure put_count
  end interface
  integer :: calls, unit, values(3)
  calls = 0
  open (newunit=unit, status='scratch', access='stream')
  write (unit) count(1), [count(2), count(3)]
  if (calls /= 3) error stop 3
  read (unit, pos=1) values
  if (any(values /= [11, 22, 33])) error stop 4
  close (unit)
contains
  subroutine put_count(x, unit, iostat, iomsg)
    class(count), intent(in) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    character(12) :: access
    inquire (unit, access=access)
    if (access /= 'STREAM') error stop 5
    calls = calls + 1
    write (unit, iostat=iostat) x%n + 10*calls
  end subroutine
end subroutine

program kinds_of_procedure
  use shapes
  implicit none
  class(shape), allocatable :: any_shape
  type(chain) :: inner, outer
  character(20) :: line
  integer :: unit
  inner%n = 2
  outer%n = 1
  allocate (outer%rest, source=inner)
  allocate (any_shape, source=outer)
  write (line, '(dt,"|")') any_shape
  if (line /= '1-2|') error stop 1
  open (newunit=unit, status='scratch')
  write (unit, *) outer
  rewind (unit)
  read (unit, '(a)') line
  if (adjustl(line) /= '1-2') error stop 2
  close (unit)
  call with_host_variable()
end program
