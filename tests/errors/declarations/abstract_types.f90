! F2018 C703, C796: nothing is of an abstract type itself.
program abstract_types
  type, abstract :: shape
    real :: area
  end type
  type(shape) :: outline ! error: the abstract type 'shape' can only be extended
  real, abstract :: x ! error: attribute
  print *, shape(1.0) ! error: the abstract type 'shape' can only be extended
end program
