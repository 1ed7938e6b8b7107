! Named constants and initial values must be constant, and fit their entity.
program constants
  implicit none
  integer :: variable
  integer, parameter :: a = variable ! error: must be a constant expression
  integer, parameter :: b ! error: 'b' needs a value
  integer, parameter :: c(3) = [1, 2] ! error: has 3 elements in dimension 1, but its value has 2
  integer, parameter :: d = [1, 2] ! error: has rank 0, but its value has rank 1
  integer, parameter :: e = e + 1 ! error: must be a constant expression
  integer, parameter :: f(*) = 1 ! error: needs constant bounds, or '*' and an array value
  real(kind(g)) :: g ! error: 'g' is used in its own declaration
  real, pointer :: h = 1.0 ! error: so it is initialised with '=>'
  real :: i => null() ! error: so it is initialised with '='
  enum, bind(c)
    enumerator :: largest = huge(0), beyond ! error: does not fit in a C int
  end enum
end program
