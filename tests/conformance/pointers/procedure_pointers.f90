! F2018 10.2.2.4: a procedure pointer may be a variable, a component, a dummy or a result.
module operations
  implicit none
  abstract interface
    function mapping(x) result(y)
      integer, intent(in) :: x(:)
      integer :: y(size(x))
    end function
  end interface
  type holder
    procedure(mapping), pointer, nopass :: f => null()
  end type
  procedure(mapping), pointer :: initial => negated
contains
  function negated(x) result(y)
    integer, intent(in) :: x(:)
    integer :: y(size(x))
    y = -x
  end function
  function reversed(x) result(y)
    integer, intent(in) :: x(:)
    integer :: y(size(x))
    y = x(size(x):1:-1)
  end function
  function chosen(reverse)
    logical, intent(in) :: reverse
    procedure(mapping), pointer :: chosen
    chosen => negated
    if (reverse) chosen => reversed
  end function
  subroutine choose(f, g)
    procedure(mapping), pointer, intent(out) :: f
    procedure(mapping) :: g
    f => g
  end subroutine
end module

program procedure_pointers
  use operations
  implicit none
  procedure(mapping), pointer :: f
  type(holder) :: h(2)
  if (any(initial([1, 2]) /= [-1, -2])) error stop 1
  f => chosen(.true.)
  if (any(f([1, 2]) /= [2, 1]) .or. .not. associated(f, reversed) .or. associated(f, initial)) error stop 2
  if (associated(h(1)%f)) error stop 3
  h(1) = holder(negated)
  call choose(h(2)%f, f)
  if (any(h(1)%f(h(2)%f([1, 2, 3])) /= [-3, -2, -1])) error stop 4
  f => null()
  if (associated(f)) error stop 5
end program
