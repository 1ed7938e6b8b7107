! F2018 7.2 and 10.2.1.3: a deferred length comes from assignment, allocation or pointer association, and travels with
! its variable through arguments, components and results.
program deferred_length
  implicit none
  type named
    character(:), allocatable :: name
  end type
  character(:), allocatable :: s, t, list(:)
  character(4), allocatable :: fixed
  character(:), pointer :: p
  character(3), pointer :: three
  character(8), target :: store
  type(named) :: x, y
  integer :: i
  s = ''
  if (.not. allocated(s) .or. len(s) /= 0) error stop 1
  do i = 1, 3
    s = s//achar(96 + i)//s
  end do
  if (s /= 'abacaba' .or. len(s) /= 7) error stop 2
  s = s(3:5)
  if (s /= 'aca' .or. len(s) /= 3) error stop 3
  s(:) = 'z'
  if (s /= 'z' .or. len(s) /= 3) error stop 4
  allocate (character(i) :: t, list(2))
  if (len(t) /= 4 .or. len(list) /= 4) error stop 5
  deallocate (t, list)
  allocate (t, source='hello')
  allocate (list(3), source=t(2:3))
  if (len(t) /= 5 .or. list(3) /= 'el' .or. len(list) /= 2) error stop 6
  call move_alloc(t, s)
  call append(s, '!')
  if (s /= 'hello!' .or. allocated(t)) error stop 7
  if (joined(s, 2) /= 'hello!hello!' .or. len(joined(s, 0)) /= 0) error stop 8
  call allocate_assumed(fixed)
  if (fixed /= 'abcd') error stop 9
  x = named(s(:2))
  y = x
  x%name = 'longer'
  if (y%name /= 'he' .or. len(y%name) /= 2 .or. len(x%name) /= 6) error stop 10
  store = 'abcdefgh'
  p => store(2:i)
  three => p
  three = 'XYZ'
  if (len(p) /= 3 .or. store /= 'aXYZefgh') error stop 11
  p => store
  if (len(p) /= 8 .or. associated(p, three)) error stop 12
contains
  subroutine append(text, more)
    character(:), allocatable, intent(inout) :: text
    character(*), intent(in) :: more
    text = text//more
  end subroutine
  recursive function joined(text, times) result(r)
    character(*), intent(in) :: text
    integer, intent(in) :: times
    character(:), allocatable :: r
    r = ''
    if (times > 0) r = text//joined(text, times - 1)
  end function
  subroutine allocate_assumed(text)
    character(*), allocatable, intent(out) :: text
    allocate (text)
    text(:) = 'abcdefg'
  end subroutine
end program
