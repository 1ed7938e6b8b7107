! F2018 10.2.4.2.4: an assignment in a FORALL copies allocatable components, and reallocates, as any other does,
! but only after all its values have been taken.
program records_with_allocatables
  implicit none
  type box
    integer, allocatable :: v(:)
    character(:), allocatable :: label
  end type
  type shelf
    type(box) :: boxes(2)
  end type
  call run()
contains
  elemental integer function weight(b)
    type(box), intent(in) :: b
    weight = sum(b%v)
  end function

  elemental type(box) function extended(b)
    type(box), intent(in) :: b
    extended = box([b%v, 100], b%label // '+')
  end function

  subroutine run()
    type(shelf) :: s(2)
    integer :: i, j
    forall (i = 1:2, j = 1:2) s(i)%boxes(j) = box(spread(i, 1, j), repeat('x', i))
    if (any([weight(s(1)%boxes), weight(s(2)%boxes)] /= [1, 2, 2, 4])) error stop 1
    forall (i = 1:2)
      where (weight(s(i)%boxes) /= 2) s(3 - i)%boxes = extended(s(i)%boxes)
    end forall
    if (any([weight(s(1)%boxes), weight(s(2)%boxes)] /= [1, 104, 101, 4])) error stop 2
    forall (i = 1:2)
      s(i)%boxes(1)%v = s(3 - i)%boxes(1)%v
      s(i)%boxes(2)%label = s(3 - i)%boxes(2)%label
    end forall
    if (size(s(1)%boxes(1)%v) /= 2 .or. size(s(2)%boxes(1)%v) /= 1) error stop 3
    if (len(s(1)%boxes(2)%label) /= 2 .or. s(2)%boxes(2)%label /= 'xx+') error stop 4
  end subroutine
end program
