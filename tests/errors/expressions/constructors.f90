! The values of a constructor must agree with each other, or with the components.
program constructors
  implicit none
  type base
    integer :: id
    real :: weights(2) = 0
  end type
  type, extends(base) :: child
    integer, allocatable :: list(:)
    integer, pointer :: link => null()
  end type
  type(base) :: b
  type(child) :: c
  integer :: i, a(2)
  character(2) :: s(2)
  a = [1, 2.0]          ! error: must have one type, not integer(4) and real(4)
  a = [1, 2_8]          ! error: must have one type
  s = ['ab', 'c']       ! error: must have one length, not 2 and 1
  a = [integer :: 1, 'a']    ! error: cannot convert character to integer(4)
  a = [(i, i = 1, 2, 0)]     ! error: cannot be zero
  a = [(i, i = 1, 2.0)]      ! error: must be integer
  a = [(i, i = 1, 3)]   ! error: extents 2 and 3
  b = base()            ! error: the component 'id' needs a value
  b = base(1, 2.0, 3)   ! error: too many values: type 'base' has 2 components
  b = base(1, id=2)     ! error: the component 'id' is given twice
  b = base(1, mass=2)   ! error: has no component 'mass'
  b = base([1, 2])      ! error: the component 'id' is a scalar, but its value is a rank-1 array
  b = base(1, [1, 2, 3])     ! error: extents 2 and 3
  b = base('a')         ! error: cannot convert character to integer(4)
  c = child(base=b, id=1)    ! error: given both whole and by its components
  c = child(1, list=1)  ! error: the component 'list' is a rank-1 array, but its value is a scalar
  c = child(1, link=i)  ! error: must have the TARGET or POINTER attribute
end program
