! A procedure pointer component passes the whole object, also when it is inherited, and may have an initial target.
module m
  implicit none
  type :: counter
    integer :: n = 1
    procedure(step), pointer :: next => add
    procedure(mixed), pointer, pass(self) :: other => null()
  end type
  type, extends(counter) :: wide
    integer :: stride = 10
  end type
  abstract interface
    subroutine step(self, by)
      import
      class(counter), intent(inout) :: self
      integer, intent(in) :: by
    end subroutine
  end interface
contains
  subroutine add(self, by)
    class(counter), intent(inout) :: self
    integer, intent(in) :: by
    self%n = self%n + by
    select type (self)
    class is (wide)
      self%n = self%n + self%stride
    end select
  end subroutine
  integer function mixed(k, self)
    integer, intent(in) :: k
    class(counter), intent(in) :: self
    mixed = k * self%n
  end function
end module
program main
  use m
  implicit none
  type(wide) :: w(2)
  integer :: calls = 0
  call w(second())%next(2)
  if (calls /= 1) error stop 2
  call w(1)%counter%next(by=2)
  w(2)%other => mixed
  if (w(1)%n /= 3 .or. w(2)%other(2) /= 26) error stop 1
contains
  integer function second()
    calls = calls + 1
    second = 2
  end function
end program
