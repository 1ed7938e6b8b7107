! An actual argument must suit its dummy in type, rank and attributes.
module callees
  implicit none
contains
  subroutine scalars(i, x, flag)
    integer, intent(in) :: i
    real, intent(out) :: x
    logical, optional :: flag
    x = i
  end subroutine
  subroutine shaped(a)
    real, intent(inout) :: a(:)
  end subroutine
  subroutine sized(a)
    real :: a(2, 3)
  end subroutine
  subroutine owner(a)
    real, allocatable :: a(:)
  end subroutine
  subroutine aimer(p)
    real, pointer :: p(:)
  end subroutine
  subroutine grower(s)
    character(:), allocatable :: s
  end subroutine
  elemental subroutine copy(from, to)
    real, intent(in) :: from
    real, intent(out) :: to
    to = from
  end subroutine
  real function one()
    one = 1
  end function
end module

subroutine arguments(input, open_ended, strided)
  use callees
  implicit none
  real, intent(in) :: input
  real :: x, a(4), b(6), m(2, 2), open_ended(*), strided(:)
  character(3), allocatable :: s
  call scalars(1)                   ! error: argument 'x' of 'scalars' is missing
  call scalars(1, x, .true., 2)     ! error: too many arguments: 'scalars' takes 3
  call scalars(1, x, mode=1)        ! error: 'scalars' has no argument 'mode'
  call scalars(1, x, i=2)           ! error: argument 'i' is given twice
  call scalars(i=1, x)              ! error: needs a keyword too
  call scalars(1_8, x)              ! error: argument 'i' of 'scalars' must be integer(4), not integer(8)
  call scalars(1, a)                ! error: must be a scalar, not a rank-1 array
  call scalars(1, x + 1)            ! error: is INTENT(OUT), so it must be a variable
  call scalars(1, (x))              ! error: so it must be a variable
  call scalars(1, input)            ! error: 'input' cannot be changed
  call scalars(1, one)              ! error: must be real(4)
  call shaped(m)                    ! error: must be a rank-1 array, not a rank-2 array
  call shaped(a([1, 2]))            ! error: cannot have a vector subscript
  call shaped(open_ended)           ! error: cannot be a whole assumed-size array
  call sized(x)                     ! error: must be an array, not a scalar
  call sized(a)                     ! error: needs 6 elements, but is given 4
  call sized(strided(1))            ! error: an element of a pointer or assumed-shape array
  call sized(b(1))
  call sized(open_ended)
  call owner(a)                     ! error: must be allocatable
  call aimer(a)                     ! error: must be a pointer
  call grower(s)                    ! error: must have a deferred length
  call copy(a, x)                   ! error: it must be an array like the others
  call copy(a, b)                   ! error: extents 4 and 6
  call one()                        ! error: 'one' is a function, not a subroutine
  x = shaped(a)                     ! error: 'shaped' is a subroutine, not a function
  x = one                           ! error: a call needs an argument list
  call x()                          ! error: 'x'
  call elsewhere(n=1)               ! error: needs an explicit interface
  call elsewhere(null())            ! error: needs an explicit interface
end subroutine
