! F2018 15.5.2.12: an absent dummy, an unallocated allocatable and a disassociated pointer are all absent when they are
! passed to an optional dummy that is neither allocatable nor a pointer.
program optional_arguments_pass_on
  implicit none
  type pair
    integer :: a = 1, b = 2
  end type
  integer, allocatable :: scalar, vector(:)
  integer, pointer :: p => null(), q(:) => null()
  integer, target :: t(6) = [1, 2, 3, 4, 5, 6]
  character(:), allocatable :: text

  if (describe() /= 0) error stop 1
  if (describe(scalar, vector, text) /= 0) error stop 2
  if (describe(p, q) /= 0) error stop 3
  if (describe(null()) /= 0) error stop 4
  if (forward() /= 0) error stop 5
  if (forward_allocatable() /= 0) error stop 6
  if (forward_allocatable(vector) /= 0) error stop 7
  scalar = 7
  vector = [10, 20]
  text = 'abc'
  q => t(1:6:2)
  if (describe(scalar, vector, text) /= 7 + 30 + 300) error stop 8
  if (forward(v=q) /= 9) error stop 9
  if (forward(s=text, r=pair()) /= 300 + 2000) error stop 10
  if (forward_allocatable(vector) /= 30) error stop 11
  if (through_explicit_shape() /= 0) error stop 12
  if (through_explicit_shape(q) /= 9) error stop 13
  if (by_value() /= -1 .or. by_value(scalar) /= 8 .or. scalar /= 7) error stop 14
  if (forward_value() /= -1 .or. forward_value(3) /= 4) error stop 15
  if (apply(2) /= 2 .or. apply(2, twice) /= 4) error stop 16
  call maybe_output()
  call maybe_output(vector)
  if (allocated(vector)) error stop 17
contains
  integer function describe(x, v, s, r)
    integer, optional, intent(in) :: x, v(:)
    character(*), optional, intent(in) :: s
    type(pair), optional, intent(in) :: r
    describe = 0
    if (present(x)) describe = describe + x
    if (present(v)) describe = describe + sum(v)
    if (present(s)) describe = describe + 100*len(s)
    if (present(r)) describe = describe + 1000*r%b
  end function
  integer function forward(x, v, s, r)
    integer, optional, intent(in) :: x, v(0:)
    character(*), optional, intent(in) :: s
    type(pair), optional, intent(in) :: r
    forward = describe(x, v, s, r)
  end function
  integer function forward_allocatable(v)
    integer, allocatable, optional :: v(:)
    forward_allocatable = describe(v=v)
  end function
  integer function through_explicit_shape(v)
    integer, optional :: v(:)
    through_explicit_shape = explicit_shape(v)
  end function
  integer function explicit_shape(v)
    integer, optional :: v(3)
    explicit_shape = describe(v=v)
  end function
  integer function by_value(x)
    integer, optional, value :: x
    by_value = -1
    if (.not. present(x)) return
    x = x + 1
    by_value = x
  end function
  integer function forward_value(x)
    integer, optional :: x
    forward_value = by_value(x)
  end function
  integer function twice(x)
    integer, intent(in) :: x
    twice = 2*x
  end function
  integer function apply(x, f)
    integer, intent(in) :: x
    procedure(twice), optional :: f
    apply = x
    if (present(f)) apply = f(x)
  end function
  subroutine maybe_output(v, r)
    integer, allocatable, optional, intent(out) :: v(:)
    type(pair), optional, intent(out) :: r
  end subroutine
end program
