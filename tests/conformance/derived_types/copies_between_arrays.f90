! An array of records is copied deeply, and as if through a temporary where the two sides overlap (F2018 10.2.1.3).
module words
  implicit none
  type word
    character(:), allocatable :: text
    type(word), allocatable :: parts(:)
  end type
contains
  subroutine copy(to, from)
    type(word), intent(inout) :: to(:)
    type(word), intent(in) :: from(:)
    to = from
  end subroutine

  subroutine copy_whole(to, from)
    type(word), allocatable, intent(inout) :: to(:)
    type(word), intent(in) :: from(:)
    to = from
  end subroutine

  subroutine copy_targets(to, from)
    type(word), target :: to(:), from(:)
    to = from
  end subroutine

  subroutine expect(list, texts)
    type(word), intent(in) :: list(:)
    character(*), intent(in) :: texts
    integer :: i
    if (size(list) /= len(texts)) error stop 1
    do i = 1, size(list)
      if (list(i)%text /= texts(i:i)) error stop 2
    end do
  end subroutine
end module

program copies_between_arrays
  use words
  implicit none
  type(word), target :: a(3)
  type(word) :: b(3), one
  type(word), allocatable :: c(:)
  type(word), pointer :: p(:)
  integer :: i

  do i = 1, 3
    a(i)%text = 'abc'(i:i)
  end do
  b(2)%text = 'old'
  allocate (b(2)%parts(2))
  call copy(b, a)
  a(1)%text(1:1) = 'x'
  call expect(b, 'abc')
  if (allocated(b(2)%parts)) error stop 3
  call copy_whole(c, a)
  call expect(c, 'xbc')
  call copy_whole(c, b)
  call expect(c, 'abc')
  call copy_whole(c, a(2:))
  call expect(c, 'bc')
  one%text = 'o'
  where ([.true., .false., .true.]) b = one
  call expect(b, 'obo')

  call copy_targets(a, a(3:1:-1))
  call expect(a, 'cbx')
  p => a(3:1:-1)
  a = p
  call expect(a, 'xbc')
  b = a
  associate (back => b(3:1:-1))
    b = back
  end associate
  call expect(b, 'cbx')
  c(1)%parts = b
  c = c(1)%parts
  call expect(c, 'cbx')
  deallocate (c)
end program
