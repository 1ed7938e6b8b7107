! A polymorphic result that is not allocated leaves the variable so. The standard forbids it, and -fcheck says so.
! RUN: for level in -O0 -O2; do %situ $level %s -o %t && %t || exit 1; done
! RUN: %situ -fcheck=all %s -o %t && not %t 2>&1 | FileCheck %s
! CHECK: the result of make is not allocated
type :: shape
  integer, allocatable :: corners(:)
end type
type, extends(shape) :: square
end type
class(shape), allocatable :: it
class(*), allocatable :: anything
it = make(4)
if (size(it%corners) /= 4) error stop 1
it = make(-1)
if (allocated(it)) error stop 2
it = make(-1)
anything = 1
anything = make(-1)
if (allocated(it) .or. allocated(anything)) error stop 3
it = make(2)
if (.not. same_type_as(it, square())) error stop 4
contains
  function make(n) result(made)
    integer, intent(in) :: n
    class(shape), allocatable :: made
    if (n < 0) return
    allocate (square :: made)
    allocate (made%corners(n))
  end function
end
