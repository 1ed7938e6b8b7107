! An assumed-rank dummy has the rank, shape and length of its actual argument. Its lower bounds are 1, unless it is
! allocatable or a pointer. A function's result may depend on them.
module m
  use iso_c_binding
  implicit none
  interface kind_of
    module procedure of_real, of_text
  end interface
contains
  pure function bounds(x)
    real, intent(in) :: x(..)
    integer :: bounds(2 * rank(x) + 1)
    bounds = [lbound(x), ubound(x), size(x)]
  end function
  function own_bounds(x) result(b)
    real, pointer, intent(in) :: x(..)
    integer, allocatable :: b(:)
    b = [integer ::]
    if (associated(x)) b = [lbound(x), ubound(x, rank(x)), bounds(x)]
  end function
  integer function of_real(x)
    real, optional :: x(..)
    of_real = -1
    if (present(x)) of_real = merge(storage_size(x), 0, is_contiguous(x))
  end function
  integer function of_text(x, tail)
    character(*) :: x(..), tail
    of_text = 100 * len(x) + len(tail)
    select rank (x)
    rank (0); if (x /= 'ab') error stop 1
    rank (1); if (x(2) /= 'def') error stop 2
    end select
  end function
  integer function passed_on(x)
    real, allocatable, optional :: x(..)
    passed_on = of_real(x)
  end function
  real function first(x)
    real, target :: x(..)
    real, pointer :: p
    call c_f_pointer(c_loc(x), p)
    first = p
  end function
end module
program main
  use m
  implicit none
  real, target :: a(-1:1, 4:5) = 3
  real, pointer :: p(:, :) => null()
  real, allocatable :: b(:)
  if (any(bounds(a) /= [1, 1, 3, 2, 6]) .or. any(bounds(1.0) /= [1])) error stop 3
  if (any(bounds(a(1:0, 4) + 1) /= [1, 0, 0])) error stop 4
  if (size(own_bounds(p)) /= 0) error stop 5
  p => a
  if (any(own_bounds(p) /= [-1, 4, 5, 1, 1, 3, 2, 6])) error stop 6
  if (any(own_bounds(a(0, :)) /= [1, 2, 1, 2, 2])) error stop 7
  if (kind_of(a) /= 32 .or. kind_of(a(0, :)) /= 0 .or. of_real() /= -1) error stop 8
  if (kind_of('ab', 'x') /= 201 .or. kind_of(['abc', 'def'], 'xy') /= 302) error stop 9
  if (passed_on() /= -1 .or. passed_on(b) /= -1 .or. of_real(b) /= -1) error stop 10
  b = [1.0]
  a(1, 5) = 8
  if (passed_on(b) /= 32 .or. first(a(1:-1:-1, 5)) /= 8) error stop 11
end program
