! F2018 7.5.7.1: an extension of an abstract type has its components.
module figures
  type, abstract :: figure
    integer :: corners = 3
  end type
  type, extends(figure) :: square
    real :: side
  end type
end module

program abstract_parent
  use figures
  type(square) :: tiles(2)
  tiles(2) = square(4, 1.5)
  if (any(tiles%corners /= [3, 4]) .or. tiles(2)%side /= 1.5) error stop 1
end program
