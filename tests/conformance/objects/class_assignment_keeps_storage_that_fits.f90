! A polymorphic variable that has the value's type and shape is not reallocated: it keeps its bounds and its pointers.
! A variable that is not polymorphic takes only the declared part, also in FORALL, WHERE and SOURCE=.
program main
  implicit none
  type base
    integer :: i = 0
  end type
  type, extends(base) :: child
    integer, allocatable :: j(:)
  end type
  type box
    class(base), allocatable :: item
  end type
  class(base), allocatable, target :: a(:), s
  class(base), pointer :: p
  type(base), allocatable :: plain(:), copy(:)
  type(base), pointer :: parts(:)
  type(box), allocatable :: boxes(:)
  integer :: k
  allocate (child :: a(0:2), s)
  p => s
  a = [(child(k, [k]), k=1, 3)]
  s = a(2)
  if (lbound(a, 1) /= 0 .or. .not. associated(p, s) .or. p%i /= 3) error stop 1
  plain = a
  allocate (copy, source=a)
  parts => a
  if (lbound(plain, 1) /= 0 .or. lbound(copy, 1) /= 0 .or. lbound(parts, 1) /= 0) error stop 2
  where (plain%i > 1) plain = a(2:0:-1)
  if (any(plain%i /= [1, 2, 1]) .or. any(copy%i /= parts%i) .or. parts(2)%i /= 3) error stop 3
  boxes = [box(a(0)), box(base(9)), box()]
  boxes = [boxes, box(s)]
  forall (k=1:2) boxes(k)%item = boxes(3 - k)%item
  if (boxes(1)%item%i /= 9 .or. allocated(boxes(3)%item) .or. .not. same_type_as(boxes(2)%item, s)) error stop 4
  select type (item => boxes(4)%item)
  type is (child)
    if (any(item%j /= [3])) error stop 5
  class default
    error stop 6
  end select
  a = plain(1:)
  if (lbound(a, 1) /= 1 .or. .not. same_type_as(a, plain)) error stop 7
end program
