! A polymorphic assumed-rank dummy has the dynamic type of its actual argument, also when it is passed on or allocated.
module m
  implicit none
  type base
    integer :: i = 1
  end type
  type, extends(base) :: wide
    integer :: j = 2
  end type
contains
  integer function total(x)
    class(*), intent(in) :: x(..)
    total = -storage_size(x)
    select rank (x)
    rank (0)
      select type (x)
      type is (integer); total = x
      type is (character(*)); total = len(x)
      class is (wide); total = x%j
      end select
    rank (1)
      select type (x)
      type is (integer); total = sum(x)
      type is (wide); total = sum(x%j)
      end select
    end select
  end function
  integer function relay(x)
    class(base), intent(in) :: x(..)
    relay = total(x) + merge(100, 0, same_type_as(x, wide())) + 1000 * plain(x)
  end function
  integer function plain(x)
    type(base), intent(in) :: x(..)
    plain = merge(1, 0, is_contiguous(x))
    select rank (x)
    rank (1); plain = plain + sum(x%i)
    end select
  end function
  integer function exact(x)
    type(wide), intent(in) :: x(..)
    exact = relay(x)
  end function
  subroutine widen(x)
    class(base), allocatable, intent(inout) :: x(..)
    if (allocated(x)) error stop 1
    select rank (x)
    rank (0); x = wide(3, 4)
    rank (1); x = [wide(5, 6), wide(7, 8)]
    end select
    if (total(x) < 4) error stop 2
  end subroutine
  subroutine reset(x)
    class(base), intent(out) :: x(..)
  end subroutine
end module
program main
  use m
  implicit none
  class(base), allocatable :: one, many(:)
  if (total(7) /= 7 .or. total([1, 2]) /= 3 .or. total('abc') /= 3 .or. total(1d0) /= -64) error stop 3
  if (exact([wide(), wide()]) /= 2104 .or. relay(base()) /= 968) error stop 4
  call widen(one)
  call widen(many)
  if (relay(one) /= 1104 .or. relay(many) /= 12114 .or. plain(many) /= 12) error stop 5
  call reset(many)
  if (total(many) /= 4) error stop 6
end program
