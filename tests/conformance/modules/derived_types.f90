! F2018 7.5: types may refer to each other through pointers and allocatables, extend a parent, have default values and
! procedure pointer components; BIND(C) types are laid out as in C.
module shapes
  use iso_c_binding
  implicit none
  type :: link
    type(chain), pointer :: owner => null()
    type(link), allocatable :: next
    integer :: key = 5
  end type
  type :: chain
    type(link) :: head
    real :: weights(2) = 0.5
    character(4) :: name = 'ab'
    procedure(measure), pointer, nopass :: size_of => null()
  end type
  type :: self_describing
    procedure(counted), pointer, nopass :: items => counted
    integer :: count = 2
  end type
  type, extends(chain) :: named_chain
    integer :: serial = -1
  end type
  type, bind(c) :: padded
    character(kind=c_char) :: tag
    real(c_double) :: value
    integer(c_short) :: count
  end type
  abstract interface
    integer function measure(c)
      import :: chain
      type(chain), intent(in) :: c
    end function
  end interface
contains
  integer function head_key(c)
    type(chain), intent(in) :: c
    head_key = c%head%key
  end function

  function counted(s)
    type(self_describing), intent(in) :: s
    integer :: counted(s%count)
    counted = 1
  end function
end module

program derived_types
  use shapes
  implicit none
  type :: pair
    sequence
    integer :: first, second
  end type
  type(named_chain), target :: c
  type(padded) :: p
  type(self_describing) :: s
  procedure(measure), pointer :: chosen => head_key
  integer, external :: pair_sum
  if (associated(c%head%owner) .or. allocated(c%head%next) .or. associated(c%size_of)) error stop 1
  if (c%head%key /= 5 .or. any(c%weights /= 0.5) .or. c%name /= 'ab' .or. c%serial /= -1) error stop 2
  allocate (c%head%next)
  c%head%next%owner => c%chain
  c%head%next%owner%head%key = 8
  c%size_of => head_key
  if (c%size_of(c%chain) /= 8 .or. chosen(c%chain) /= 8 .or. c%head%next%key /= 5) error stop 3
  if (c_sizeof(p) /= 24) error stop 4
  if (pair_sum(pair(2, 3)) /= 5) error stop 5
  if (size(s%items(s)) /= 2) error stop 6
end program

integer function pair_sum(p)
  type :: pair
    sequence
    integer :: first, second
  end type
  type(pair), intent(in) :: p
  pair_sum = p%first + p%second
end function
