! Attributes that exclude each other, or that need a dummy argument or a module.
subroutine conflicts(a, b, c)
  implicit none
  real, save :: a ! error: 'a' cannot be both a dummy argument and SAVEd
  real, value, intent(out) :: b ! error: cannot be both passed by VALUE and INTENT(OUT)
  real :: c = 1.0 ! error: 'c' cannot be both a dummy argument and initialised
  real, allocatable, pointer :: d(:) ! error: cannot be both ALLOCATABLE and a POINTER
  real, pointer, target :: e ! error: cannot be both a POINTER and a TARGET
  real, parameter, save :: f = 1.0 ! error: cannot be both a PARAMETER and SAVEd
  real, intent(in) :: g ! error: 'g' is not a dummy argument
  real, protected :: h ! error: 'h' is not in a module
  real, private :: i ! error: allowed only in a module
  real, external :: j(3) ! error: cannot be both a procedure and an array
  real, target :: k
  target :: k ! error: 'k' is given the same attribute twice
  integer :: k ! error: 'k' is already declared
  intrinsic :: no_such_thing ! error: is not an intrinsic procedure
end subroutine
