! A handle with a type-bound assignment and a final subroutine keeps its count right wherever it is a component:
! in scalars, arrays and allocatables, and in an extension that only the dynamic type tells of.
module m
  implicit none
  integer :: references(3) = 0
  type handle
    integer :: id = 0
  contains
    procedure :: share
    generic :: assignment(=) => share
    final :: drop
  end type
  type base
  end type
  type, extends(base) :: user
    type(handle) :: h
    integer, allocatable :: extra(:)
  end type
  type holder
    class(base), allocatable :: item
    type(user), allocatable :: list(:)
  end type
contains
  impure elemental subroutine share(to, from)
    class(handle), intent(out) :: to
    class(handle), intent(in) :: from
    call take(to, from%id)
  end subroutine
  subroutine take(h, id)
    class(handle), intent(inout) :: h
    integer, intent(in) :: id
    h%id = id
    if (id > 0) references(id) = references(id) + 1
  end subroutine
  impure elemental subroutine drop(h)
    type(handle), intent(inout) :: h
    if (h%id > 0) references(h%id) = references(h%id) - 1
    h%id = 0
  end subroutine
  subroutine run
    type(user) :: a, b, pair(2)
    type(user), allocatable :: grown(:)
    type(holder) :: x, y, z(2)
    call take(a%h, 1)
    call take(b%h, 2)
    a%extra = [5]
    b = a
    if (any(references /= [2, 0, 0]) .or. b%extra(1) /= 5) error stop 1
    pair = a
    grown = pair
    grown = [grown, b]
    if (any(references /= [7, 0, 0])) error stop 2
    x%item = a
    x%list = pair
    y = x
    if (any(references /= [13, 0, 0])) error stop 3
    z = x
    y = holder()
    if (any(references /= [16, 0, 0])) error stop 4
  end subroutine
end module
program main
  use m
  implicit none
  call run
  if (any(references /= 0)) error stop 5
end program
