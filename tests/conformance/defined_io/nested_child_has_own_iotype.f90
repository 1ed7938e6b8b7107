! A child statement may itself cause defined output, whose IOTYPE comes from that child statement.
! A record without defined output is written by components, using theirs.
module m
  implicit none
  character(:), allocatable :: trace
  type leaf
    integer :: n
  end type
  type branch
    type(leaf), allocatable :: l(:)
  end type
  type plain
    integer :: k
    type(leaf) :: l
  end type
  interface write(formatted)
    module procedure put_leaf, put_branch
  end interface
contains
  subroutine put_leaf(x, unit, iotype, v_list, iostat, iomsg)
    class(leaf), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    trace = trace // iotype // ' '
    write (unit, '(i2)', iostat=iostat) x%n
  end subroutine
  subroutine put_branch(x, unit, iotype, v_list, iostat, iomsg)
    class(branch), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    trace = trace // iotype // ' '
    write (unit, '(dt"in")', iostat=iostat) x%l(1)
    write (unit, *, iostat=iostat) x%l(2)
  end subroutine
end module
program main
  use m
  implicit none
  type(branch) :: b
  type(plain) :: p = plain(7, leaf(8))
  character(40) :: s
  trace = ''
  b%l = [leaf(1), leaf(2)]
  write (s, '(dt"out")') b
  if (trace /= 'DTout DTin LISTDIRECTED') error stop 1
  write (s, '(i2,dt)') p
  if (s /= ' 7 8') error stop 2
  deallocate (b%l)
end program
