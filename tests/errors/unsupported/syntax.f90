! Features that the parser refuses by name. Nothing that belongs to one of them causes another error.
module objects
  type, abstract :: shape
    real :: size
  end type
  type matrix(k)                             ! error: not supported: parameterised derived types
    integer, kind :: k                       ! error: not supported: parameterised derived types
  end type
  type(matrix(4)) :: m                       ! error: not supported: parameterised derived types
end module

subroutine images
  real :: a[*]                               ! error: not supported: coarrays
  real, codimension[*] :: b                  ! error: not supported: coarrays
  a[1] = b                                   ! error: not supported: coarrays
  if (a > 0) sync all                        ! error: not supported: coarrays
end subroutine

subroutine extensions
  structure /pair/                           ! error: not supported: DEC structures
  end structure                              ! error: not supported: DEC structures
  unsigned u                                 ! error: not supported: the UNSIGNED type
end subroutine
