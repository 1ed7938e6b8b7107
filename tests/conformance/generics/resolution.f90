! A generic reference selects by type, kind, rank and keyword; a specific that is not elemental comes first.
module selection
  implicit none
  interface which
    module procedure of_integer, of_long, of_reals, of_matrix, of_named, of_function, of_owner, of_pointer
  end interface
  abstract interface
    integer function source()
    end function
  end interface
contains
  integer function of_integer(i, extra)
    integer, intent(in) :: i
    integer, intent(in), optional :: extra
    of_integer = 1
    if (present(extra)) of_integer = extra
  end function
  integer function of_long(i)
    integer(8), intent(in) :: i
    of_long = 2
  end function
  elemental integer function of_reals(x)
    real, intent(in) :: x
    of_reals = 3
  end function
  integer function of_matrix(x)
    real, intent(in) :: x(:, :)
    of_matrix = 4
  end function
  integer function of_named(name, flag)
    character(*), intent(in) :: name
    logical, intent(in) :: flag
    of_named = 5
  end function
  integer function of_function(f)
    procedure(source) :: f
    of_function = f()
  end function
  integer function of_owner(z)
    complex, allocatable, intent(in) :: z(:)
    of_owner = 7
  end function
  integer function of_pointer(z)
    complex, pointer :: z(:)
    of_pointer = 8
  end function
  integer function six()
    six = 6
  end function
end module

program resolution
  use selection
  implicit none
  real :: vector(3) = 0, matrix(2, 2) = 0
  complex, allocatable :: owned(:)
  complex, pointer :: aimed(:) => null()
  if (which(0) /= 1 .or. which(extra=9, i=0) /= 9 .or. which(0_8) /= 2) error stop 1
  if (which(0.0) /= 3 .or. sum(which(vector)) /= 9 .or. which(matrix) /= 4) error stop 2
  if (which(flag=.true., name='a') /= 5 .or. which(six) /= 6) error stop 3
  if (which(owned) /= 7 .or. which(aimed) /= 8) error stop 4
end program
