! A DT edit descriptor passes its string in IOTYPE and its signed integers in V_LIST.
! V_LIST is empty without them, and each element of an array takes its own descriptor.
module m
  implicit none
  type t
    integer :: n
  contains
    procedure :: put
    generic :: write(formatted) => put
  end type
contains
  subroutine put(x, unit, iotype, v_list, iostat, iomsg)
    class(t), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write (unit, '(a,3(":",i0),";")', iostat=iostat) iotype, x%n, size(v_list), sum(v_list)
  end subroutine
end module
program main
  use m
  implicit none
  character(60) :: s
  type(t) :: a(3) = [t(1), t(2), t(3)]
  write (s, '(dt, dt"ab"(5,-7), dt(9), i2)') a(3:1:-1), 4
  if (s /= 'DT:3:0:0;DTab:2:2:-2;DT:1:1:9; 4') error stop 1
end program
