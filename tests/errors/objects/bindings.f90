! F2018 7.5.5: what a binding is, and how it passes its object.
module bindings
  implicit none
  type :: point
    real :: x
    procedure(of_nothing), pointer :: hook ! error: has no argument to pass the object to, so it needs NOPASS
    procedure(real), pointer :: loose ! error: has no explicit interface, so it needs NOPASS
  contains
    procedure :: move, shift
    procedure :: move => shift ! error: type 'point' already has a binding 'move'
    procedure :: x => move ! error: 'x'
    procedure :: of_nothing ! error: has no argument to pass the object to, so it needs NOPASS
    procedure, pass(other) :: elsewhere => move ! error: has no argument 'other' to pass the object to
    procedure, pass, nopass :: both => move ! error: PASS and NOPASS exclude each other
    procedure :: of_type ! error: passes the object to 'self', which must be class(point)
    procedure :: of_array ! error: must be a scalar that is not allocatable or a pointer
    procedure(move), deferred :: later ! error: ABSTRACT
    generic :: go => move, shift ! error: 'go' is ambiguous: the arguments of 'move' and 'shift' are alike
    generic :: stay => rest ! error: type 'point' has no specific binding 'rest'
    generic :: shift => move ! error: the binding 'shift' is already a specific binding
    generic :: operator(+) => move ! error: function
  end type
  type :: packed
    sequence
    real :: x
  contains
    procedure, nopass :: of_nothing ! error: a SEQUENCE or BIND(C) type cannot have bindings
  end type
contains
  subroutine move(self)
    class(point) :: self
  end subroutine
  subroutine shift(self)
    class(point) :: self
  end subroutine
  subroutine of_nothing()
  end subroutine
  subroutine of_type(self)
    type(point) :: self
  end subroutine
  subroutine of_array(self)
    class(point) :: self(:)
  end subroutine
end module
