! A statement that dispatches on several objects is not compiled for every combination of their types.
! RUN: %situ -O2 --print-after=inline -c %s -o %t.o | sed -n '/^func @__filters_MOD_chain/,/^}/p' > %t.chain
! RUN: grep 'array_merge_store .* to %%y' %t.chain | count 4
module filters
  implicit none
  type :: filter
  contains
    procedure :: apply
  end type
  type, extends(filter) :: low
  end type
  type, extends(filter) :: band
  end type
  type, extends(filter) :: high
  end type
contains
  function apply(self, x) result(y)
    class(filter), intent(in) :: self
    real, intent(in) :: x(:)
    real :: y(size(x))
    y = x*storage_size(self)
  end function
  subroutine chain(a, b, c, d, x)
    class(filter), intent(in) :: a, b, c, d
    real, intent(inout) :: x(:)
    x = a%apply(x) + b%apply(x) + c%apply(x) + d%apply(x)
  end subroutine
end module
