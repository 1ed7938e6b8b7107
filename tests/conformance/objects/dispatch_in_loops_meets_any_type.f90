! A dispatch gives the same answer for a type that is known, one that is only likely, and one that is neither.
module laws
  implicit none
  type :: law
    real :: c = 1
  contains
    procedure :: rate, weight
  end type
  type, extends(law) :: mirror
  contains
    procedure :: rate => mirrored
  end type
  type slot
    class(law), allocatable :: it
  end type
contains
  pure function rate(self, p)
    class(law), intent(in) :: self
    real, intent(in) :: p(:)
    real :: rate(size(p))
    rate = self%c * self%weight() * p
  end function
  pure function mirrored(self, p) result(rate)
    class(mirror), intent(in) :: self
    real, intent(in) :: p(:)
    real :: rate(size(p))
    rate = p(size(p):1:-1)
  end function
  pure real function weight(self)
    class(law), intent(in) :: self
    weight = 1
  end function
  real function advance(slots, p) result(total)
    type(slot), intent(in) :: slots(:)
    real, intent(inout) :: p(:)
    integer :: k
    total = 0
    do k = 1, size(slots)
      p = p + slots(k)%it%rate(p)
      total = total + sum(slots(k)%it%rate(p)) + slots(k)%it%weight()
    end do
  end function
end module
module more_laws
  use laws
  implicit none
  type, extends(law) :: heavy
  contains
    procedure :: weight => heavy_weight
  end type
contains
  pure real function heavy_weight(self)
    class(heavy), intent(in) :: self
    heavy_weight = sum([1., self%c])
  end function
end module
program main
  use more_laws
  implicit none
  type(slot) :: slots(3)
  real :: p(3) = [1, 2, 4]
  allocate (law :: slots(1)%it)
  allocate (mirror :: slots(2)%it)
  allocate (heavy :: slots(3)%it)
  if (advance(slots, p) /= 15 + 29 + 170 .or. any(p /= [30, 24, 30])) error stop 1
end program
