! An element would have to be copied together with those after it.
program value_sequence
  implicit none
  integer :: a(5) = 0
  call takes(a(2))  ! error: not supported: a scalar as the start of a VALUE array
contains
  subroutine takes(x)
    integer, value :: x(3)
  end subroutine
end program
