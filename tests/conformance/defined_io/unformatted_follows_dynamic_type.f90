! Defined unformatted I/O of a polymorphic array calls the dynamic type's binding for each element, all in one record.
! A child may allocate what it reads, and its IOSTAT and IOMSG reach the parent statement.
module m
  implicit none
  type base
    integer, allocatable :: v(:)
  contains
    procedure :: put, get
    generic :: write(unformatted) => put
    generic :: read(unformatted) => get
  end type
  type, extends(base) :: child
    integer :: tag = 0
  contains
    procedure :: put => put_child
  end type
contains
  subroutine put(x, unit, iostat, iomsg)
    class(base), intent(in) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    iostat = 77
    iomsg = 'no parents'
  end subroutine
  subroutine put_child(x, unit, iostat, iomsg)
    class(child), intent(in) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write (unit, iostat=iostat) size(x%v) + 1
    write (unit, iostat=iostat) x%v, x%tag
  end subroutine
  subroutine get(x, unit, iostat, iomsg)
    class(base), intent(inout) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    integer :: n
    read (unit, iostat=iostat) n
    allocate (x%v(n))
    read (unit, iostat=iostat) x%v
  end subroutine
end module
program main
  use m
  implicit none
  class(base), allocatable :: a(:)
  type(base) :: b(2)
  character(20) :: message
  integer :: u, last, status
  allocate (a, source=[child([1, 2], 3), child([4], 5)])
  open (newunit=u, status='scratch', form='unformatted')
  write (u) a, 99
  rewind (u)
  read (u) b, last
  if (any(b(1)%v /= [1, 2, 3]) .or. any(b(2)%v /= [4, 5]) .or. last /= 99) error stop 1
  write (u, iostat=status, iomsg=message) b(1)
  if (status /= 77 .or. message /= 'no parents') error stop 2
  close (u)
  deallocate (a, b(1)%v, b(2)%v)
end program
