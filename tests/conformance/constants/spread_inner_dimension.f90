! SPREAD of a constant along an inner dimension repeats each column in turn. gfortran 16 folds this wrongly.
program spread_inner_dimension
  implicit none
  integer, parameter :: matrix(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  integer, parameter :: copies(*) = [spread(matrix, 2, 2)]
  if (size(copies) /= 12) error stop 1
  if (any(copies /= [1, 2, 1, 2, 3, 4, 3, 4, 5, 6, 5, 6])) error stop 2
end program
