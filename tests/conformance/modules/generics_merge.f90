! F2018 15.4.3.4: generics of one name from several modules and scopes are one generic, which may share its name with a
! derived type, a specific or an intrinsic.
module points
  implicit none
  type :: point
    integer :: x = 0, y = 0
  end type
  interface describe
    module procedure describe
  end interface
  interface operator(+)
    module procedure add_points
  end interface
  interface operator(.eq.)
    module procedure same_points
  end interface
contains
  integer function describe(n)
    integer, intent(in) :: n
    describe = n
  end function
  elemental type(point) function add_points(a, b)
    type(point), intent(in) :: a, b
    add_points = point(a%x + b%x, a%y + b%y)
  end function
  logical function same_points(a, b)
    type(point), intent(in) :: a, b
    same_points = a%x == b%x .and. a%y == b%y
  end function
end module

module extras
  use points, only: point
  implicit none
  private :: describe_real, diagonal, point_abs, from_integer, dot
  integer, parameter :: width = abs(-2)
  interface describe
    module procedure describe_real
  end interface
  interface point
    module procedure diagonal
  end interface
  interface abs
    module procedure point_abs
  end interface
  interface assignment(=)
    module procedure from_integer
  end interface
  interface operator(.dot.)
    module procedure dot
  end interface
contains
  integer function describe_real(x)
    real, intent(in) :: x
    describe_real = -int(x)
  end function
  type(point) function diagonal(x)
    real, intent(in) :: x
    diagonal = point(int(x), int(x))
  end function
  integer function point_abs(p)
    type(point), intent(in) :: p(width)
    point_abs = sum(abs(p%x))
  end function
  subroutine from_integer(p, n)
    type(point), intent(out) :: p
    integer, intent(in) :: n
    p%y = n
  end subroutine
  integer function dot(a, b)
    type(point), intent(in) :: a, b
    dot = a%x * b%x + a%y * b%y
  end function
end module

program generics_merge
  use points
  use extras, operator(.times.) => operator(.dot.)
  implicit none
  type(point) :: p
  if (describe(4) /= 4 .or. describe(4.0) /= -4) error stop 1
  p = point(2.0) + point(1, 5)
  if (.not. (p == point(3, 7))) error stop 2
  if (abs([p, point(-4, 0)]) /= 7 .or. abs(-1) /= 1) error stop 3
  p = 6
  if (p%x /= 0 .or. (p .times. p) /= 36) error stop 4
  call nested()
contains
  subroutine nested()
    interface describe
      integer function describe_logical(flag)
        logical, intent(in) :: flag
      end function
    end interface
    if (describe(.true.) /= 100 .or. describe(2) /= 2) error stop 5
  end subroutine
end program

integer function describe_logical(flag)
  logical, intent(in) :: flag
  describe_logical = merge(100, 0, flag)
end function
