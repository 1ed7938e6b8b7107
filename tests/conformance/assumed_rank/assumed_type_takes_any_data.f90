! A TYPE(*) dummy takes data of any type, and gives its address, its shape, or itself to another.
module m
  use iso_c_binding
  implicit none
contains
  subroutine zero(x, bytes)
    type(*), target :: x(*)
    integer, intent(in) :: bytes
    integer(1), pointer :: p(:)
    call c_f_pointer(c_loc(x), p, [bytes])
    p = 0
  end subroutine
  subroutine zero_one(x, bytes)
    type(*) :: x
    integer, intent(in) :: bytes
    call zero(x, bytes)
  end subroutine
  subroutine zero_all(x, bytes, label)
    type(*) :: x(0:, :)
    integer, intent(in) :: bytes
    character(*), intent(in) :: label
    if (any(lbound(x) /= [0, 1]) .or. ubound(x, 1) /= 1 .or. rank_of(x) /= 2 .or. len(label) /= 3) error stop 1
    call zero(x, size(x) * bytes)
  end subroutine
  integer function rank_of(x)
    type(*), intent(in) :: x(..)
    rank_of = rank(x)
  end function
end module
program main
  use m
  implicit none
  type pair
    integer :: i = 1, j = 2
  end type
  type(pair) :: p
  real(8) :: a(3, 2) = 1
  character(2) :: words(2, 1) = 'ab'
  call zero_one(p, 8)
  call zero_all(a(::2, :), 8, 'abc')
  call zero_all(words, 2, 'abc')
  if (p%j /= 0 .or. any([a] /= [0, 1, 0, 0, 1, 0]) .or. words(2, 1) /= repeat(achar(0), 2)) error stop 2
  if (rank_of(p) /= 0 .or. rank_of('a') /= 0 .or. rank_of([p]) /= 1) error stop 3
end program
