! PASS names the dummy that takes the object, NOPASS takes none, and both dispatch on the dynamic type.
! Generic bindings are inherited and extended. A private binding is not overridden from another module.
module shapes
  implicit none
  private
  type, public, abstract :: shape
    real :: scale = 1
  contains
    procedure(measure), deferred :: area
    procedure, pass(self) :: weighted, scaled_by
    procedure, nopass :: name
    procedure, non_overridable :: twice
    procedure, private :: secret, grow_real
    procedure :: reveal
    generic :: grow => grow_real
    generic :: operator(*) => scaled_by
  end type
  abstract interface
    elemental real function measure(self)
      import
      class(shape), intent(in) :: self
    end function
  end interface
contains
  real function weighted(a, self, b)
    real, intent(in) :: a
    class(shape), intent(in) :: self
    real, intent(in), optional :: b
    weighted = a * self%area()
    if (present(b)) weighted = weighted + b
  end function
  real function scaled_by(a, self)
    real, intent(in) :: a
    class(shape), intent(in) :: self
    scaled_by = a * self%scale
  end function
  function name()
    character(:), allocatable :: name
    name = 'shape'
  end function
  real function twice(self)
    class(shape), intent(in) :: self
    twice = 2 * self%area()
  end function
  integer function secret(self)
    class(shape), intent(in) :: self
    secret = 1
  end function
  integer function reveal(self)
    class(shape), intent(in) :: self
    reveal = self%secret()
  end function
  elemental subroutine grow_real(self, by)
    class(shape), intent(inout) :: self
    real, intent(in) :: by
    self%scale = self%scale + by
  end subroutine
end module
module squares
  use shapes
  implicit none
  type, extends(shape) :: square
    real :: side = 2
  contains
    procedure :: area, secret, grow_integer
    procedure, nopass :: name => square_name
    generic :: grow => grow_integer
  end type
  type, extends(square) :: cube
    real(8) :: pad = 0
  contains
    procedure :: area => cube_area
  end type
contains
  elemental real function area(self)
    class(square), intent(in) :: self
    area = self%scale * self%side**2
  end function
  elemental real function cube_area(self)
    class(cube), intent(in) :: self
    cube_area = 6 * self%square%area()
  end function
  function square_name() result(name)
    character(:), allocatable :: name
    name = 'square'
  end function
  integer function secret(self)
    class(square), intent(in) :: self
    secret = 2
  end function
  subroutine grow_integer(self, by)
    class(square), intent(inout) :: self
    integer, intent(in) :: by
    self%side = self%side + by
  end subroutine
end module
program main
  use squares
  implicit none
  class(shape), allocatable :: s, many(:)
  type(cube) :: c
  allocate (cube :: s, many(3))
  if (s%area() /= 24 .or. s%twice() /= 48 .or. s%name() /= 'square') error stop 1
  if (s%weighted(2.) /= 48 .or. s%weighted(b=1., a=3.) /= 73 .or. s%weighted(1., 2.) /= 26) error stop 2
  if (s%reveal() /= 1 .or. c%secret() /= 2) error stop 3
  call s%grow(1.)
  call c%grow(1)
  call c%grow(by=1.)
  if (3. * s /= 6 .or. c%area() /= 108) error stop 4
  call many%grow([0., 1., 2.])
  call many(3:1:-2)%grow(1.)
  if (any(many%area() /= [48, 48, 96]) .or. sum(many(2:)%area()) /= 144) error stop 5
end program
