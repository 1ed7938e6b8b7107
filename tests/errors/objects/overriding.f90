! F2018 7.5.7.3: an overriding binding is called just as the one that it overrides.
module overriding
  implicit none
  type, abstract :: base
  contains
    procedure, non_overridable :: fixed => plain
    procedure :: a => plain, b => plain, c => plain, d => plain, e => plain
    procedure(plain), deferred :: owed
  end type
  type, extends(base) :: child ! error: type 'child' must be ABSTRACT, or override the DEFERRED binding 'owed'
  contains
    procedure :: fixed => same ! error: overrides one that is NON_OVERRIDABLE
    procedure, private :: a => same ! error: is PRIVATE, but overrides one that is not
    procedure, nopass :: b => same ! error: must pass the object as the one that it overrides does
    procedure :: c => of_real ! error: does not match the one that it overrides
    procedure :: d => renamed ! error: must call its argument 'n', as the one that it overrides does, not 'm'
    procedure :: e => same
  end type
contains
  subroutine plain(self, n)
    class(base) :: self
    integer :: n
  end subroutine
  subroutine same(self, n)
    class(child) :: self
    integer :: n
  end subroutine
  subroutine of_real(self, n)
    class(child) :: self
    real :: n
  end subroutine
  subroutine renamed(self, m)
    class(child) :: self
    integer :: m
  end subroutine
end module
