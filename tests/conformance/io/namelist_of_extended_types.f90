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
  call expect('pair(2)%base%counts(2)=9 PAIR(1)%Base=5,6', [0, 0, 0, 0, 5, 6, 0, 0, 9, (0, i = 10, 14)])
  call expect('pair%base=5,6,8,9', [0, 0, 0, 0, 5, 6, 0, 8, 9, (0, i = 10, 14)])
  call expect('pair%weight=7,10 pair(1:2)%base%counts(2)=6,9', [0, 0, 0, 0, 0, 6, 7, 0, 9, 10, (0, i = 11, 14)])
  if (any(index(page, 'NONE%') > 0)) error stop 3
  call from_a_file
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

  subroutine from_a_file
    type, extends(base) :: named
      character(20) :: name = ''
      real :: x = 0
    end type
    type(named) :: items(2)
    namelist /list/ items
    integer :: unit, status
    character(40) :: line
    open (newunit=unit, status='scratch', decimal='comma')
    write (unit, '(a)') '! &list', '&lists items(1)%x=9 /', '&LIST items(2)%base=1;2 ! a "/', &
      ' items(1)%name="items%counts /!', 'on" items(2)%x=1,5', '/ ignored', 'next', '&list items(1)%base=1;2;3 /', &
      '&list items(1)%counts=7;8 &end'
    rewind (unit)
    read (unit, list)
    if (any(items(2)%counts /= [1, 2]) .or. items(2)%x /= 1.5 .or. items(1)%x /= 0) error stop 4
    if (items(1)%name /= 'items%counts /!on') error stop 5
    read (unit, '(a)') line
    if (line /= 'next') error stop 6
    read (unit, list, iostat=status)
    if (status <= 0) error stop 7
    line = 'kept'
    read (unit, list, iostat=status, iomsg=line)
    if (status /= 0 .or. line /= 'kept' .or. any(items(1)%counts /= [7, 8])) error stop 8
    read (unit, list, end=1)
    error stop 9
1   close (unit)
    open (newunit=unit, status='scratch', access='stream', form='formatted')
    write (unit, '(a)') '&list items(1)%x=1 /', '&list'//repeat(' ', 20000)//'items(1)%x=2 /'
    read (unit, list, pos=1)
    read (unit, list)
    if (items(1)%x /= 2) error stop 10
    close (unit)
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
