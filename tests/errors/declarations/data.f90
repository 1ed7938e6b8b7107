! DATA gives constants to fixed parts of local variables.
subroutine initial_data(dummy)
  integer :: a(3), b(3), c(3), d, e, set = 1, dummy
  integer, allocatable :: f(:)
  data a /1, 2/ ! error: more objects than values
  data (b(i), i = 1, 4) /4*0/ ! error: out of bounds
  data c(d) /1/ ! error: a subscript must be constant
  data e /d/ ! error: must be a constant expression
  data set /2/ ! error: already initialised
  data dummy /1/ ! error: cannot initialise a dummy argument
  data f /1/ ! error: cannot initialise an allocatable
end subroutine
