! F2018 13.11.3: a namelist reaches inherited components by their own names, through the parent, and in component order.
! gfortran 16 refuses most of this input, and writes only the first element of an array of an extended type.
program namelist_of_extended_types
  implicit none
  type :: base
    integer :: counts(2) = 0
  end type
  type, extends(base) :: middle
    integer :: weight = 0
  end type
  type, extends(middle) :: leaf
    integer :: tag = 0
  end type
  type :: holder
    type(middle) :: inner
    integer :: last = 0
  end type
  type(leaf) :: one
  type(middle) :: pair(2)
  type(holder) :: outer
  type(base), allocatable :: none(:)
  character(80) :: page(30)
  namelist /group/ one, pair, none, outer
  integer :: i

  allocate (none(0))
  call expect('one=1,2,3,4 pair=5,6,7,8,9,10 outer=11,12,13,14', [(i, i = 1, 14)])
  call expect('one%tag=4 one%counts(2)=2 pair(2)%weight=10 pair(2)%counts(1)=8 outer%inner%counts(2)=12', &
              [0, 2, 0, 4, 0, 0, 0, 8, 0, 10, 0, 12, 0, 0])
  call expect('outer%last=14 outer%inner%base%counts=11,12 one%middle%base%counts=1,2 one%middle%weight=3', &
              [1, 2, 3, (0, i = 4, 10), 11, 12, 0, 14])
  call expect('one%base%counts=1,2', [1, 2, (0, i = 3, 14)])
  call expect('one%middle=1,2,3', [1, 2, 3, (0, i = 4, 14)])
  if (any(index(page, 'NONE%') > 0)) error stop 3
contains
  subroutine expect(input, values)
    character(*), intent(in) :: input
    integer, intent(in) :: values(14)
    character(120) :: line
    line = '&group '//input//' /'
    call clear
    read (line, group)
    if (any(current() /= values)) error stop 1
    page = ''
    write (page, group)
    call clear
    read (page, group)
    if (any(current() /= values)) error stop 2
  end subroutine

  subroutine clear
    one = leaf()
    pair = middle()
    outer = holder(middle())
  end subroutine

  function current()
    integer :: current(14)
    current = [one%counts, one%weight, one%tag, pair(1)%counts, pair(1)%weight, pair(2)%counts, pair(2)%weight, &
               outer%inner%counts, outer%inner%weight, outer%last]
  end function
end program
