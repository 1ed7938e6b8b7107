! The components of a type have a fixed size and distinct names.
module types
  implicit none
  integer :: variable
  type :: node
    integer :: key
    real :: key ! error: already has a component 'key'
    type(node) :: next ! error: cannot contain itself
    type(nobe), pointer :: previous ! error: did you mean 'node'?
    real :: values(variable) ! error: is a component, so its bounds and length must be constant
    real, save :: kept ! error: a component cannot have this attribute
    procedure(), nopass :: action ! error: must be a POINTER
    procedure(), pointer :: method ! error: has no explicit interface, so it needs NOPASS
  end type
  type :: packed
    sequence
    integer :: key
  end type
  type, extends(packed) :: longer ! error: a SEQUENCE or BIND(C) type cannot be extended
    integer :: key ! error: already has a component 'key'
  end type
  type(variable) :: wrong ! error: 'variable' is not a derived type
end module
