! F2018 7.3.2.3, 11.1.11 and 15.5.2.4: where a polymorphic entity may stand.
module kin
  implicit none
  type, abstract :: shape
  contains
    procedure :: draw
    procedure, private :: secret => draw
  end type
  type, extends(shape) :: circle
  end type
  type :: stranger
  end type
  type :: packed
    sequence
    real :: x
  end type
contains
  subroutine draw(self)
    class(shape) :: self
  end subroutine
  subroutine replace(s)
    class(shape), allocatable :: s
  end subroutine
  subroutine roll(c)
    type(circle) :: c
  end subroutine
end module

subroutine declarations(p)
  use kin
  class(shape) :: local ! error: must be allocatable, a pointer or a dummy argument
  class(packed) :: p ! error: its type cannot be a SEQUENCE or BIND(C) type
end subroutine

subroutine uses(s, anything)
  use kin
  implicit none
  class(shape) :: s
  class(*) :: anything
  class(shape), allocatable :: owner
  class(circle), allocatable :: ring
  type(circle), allocatable :: plain
  type(circle) :: c
  type(stranger), target :: other
  class(shape), pointer :: link
  s = c ! error: a polymorphic variable can be assigned only if it is a whole allocatable
  owner = other ! error: stranger
  link => other ! error: stranger
  print *, s ! error: a polymorphic item cannot be read or written without defined I/O
  print *, anything + 1 ! error: class(*)
  call roll(s) ! error: circle
  call replace(ring) ! error: class(shape)
  call s%secret() ! error: the binding 'secret' is private
  call s%erase() ! error: 'erase'
  call c%shape%draw() ! error: a part of the abstract type 'shape'
  allocate (owner) ! error: so it needs a type, SOURCE= or MOLD=
  allocate (stranger :: owner) ! error: stranger
  call move_alloc(ring, plain) ! error: must be polymorphic, since 'from' is
  print *, same_type_as(s, 1) ! error: must be of an extensible type, or class(*)
  select type (c) ! error: the selector of a SELECT TYPE must be polymorphic
  end select
  select type (s)
  type is (stranger) ! error: can never be
  type is (circle)
  type is (circle) ! error: this SELECT TYPE already has the same guard
  class is (circle)
  end select
  select type (anything)
  type is (character(3)) ! error: the length in a type guard must be '*'
  type is (packed) ! error: a type guard needs an intrinsic type or one that can be extended
  end select
end subroutine
