! TRANSFER there and back gives the value again (F2018 16.9.193), so integers can hold a record that has a pointer.
program pointers_through_transfer
  implicit none
  type box
    real, pointer :: p(:)
  end type
  real, target :: first(3) = 1, second(5) = 2
  integer, volatile :: unknown_one = 1
  type(box) :: boxes(3)

  call check(boxes, unknown_one + 1, unknown_one * 2)

contains

  subroutine check(boxes, i, j)
    type(box), intent(inout) :: boxes(3)
    integer, intent(in) :: i, j
    integer :: words(storage_size(boxes) / storage_size(1)), saved
    type(box) :: other

    other%p => second
    words = transfer(other, words)
    boxes(j)%p => first
    boxes(i) = transfer(words, other)
    if (size(boxes(j)%p) /= 5 .or. boxes(j)%p(4) /= 2) error stop 1

    saved = transfer(boxes(i), saved)
    boxes(j)%p => first
    if (transfer(boxes(i), saved) == saved) error stop 2
  end subroutine
end program
