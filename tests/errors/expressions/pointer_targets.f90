! A target must have the pointer's type, rank and length, or its interface.
program pointer_targets
  implicit none
  abstract interface
    real function unary(x)
      real, intent(in) :: x
    end function
  end interface
  real, pointer :: p(:), matrix(:, :)
  character(3), pointer :: s
  procedure(unary), pointer :: f
  real :: plain(4)
  real, target :: a(4), m(4, 4)
  integer, target :: numbers(4)
  character(4), target :: text
  p => plain                ! error: must have the TARGET or POINTER attribute
  p => a + 1                ! error: must have the TARGET or POINTER attribute
  p => numbers              ! error: a pointer to real(4) cannot point at integer(4)
  p => m                    ! error: a pointer of rank 1 cannot point at a rank-2 array
  p => a([1, 2])            ! error: cannot have a vector subscript
  s => text                 ! error: length 3 cannot point at length 4
  matrix(1:2, 1:2) => m(1:2, 1:2)   ! error: must have rank 1 or be simply contiguous
  f => a                    ! error: must be given a procedure
  f => step                 ! error: it is a subroutine, not a function
  f => wide                 ! error: the type of argument 'x' differs
contains
  subroutine step()
  end subroutine
  real function wide(x)
    real(8), intent(in) :: x
    wide = real(x)
  end function
end program
