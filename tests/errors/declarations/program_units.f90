! Statements have their place in a unit, and a unit has a name of its own.
module inert
  integer :: n
  n = 1 ! error: an executable statement is not allowed in a module
end module

subroutine twice()
  real :: x
  implicit none ! error: IMPLICIT must come before type declarations
  x = 1
  real :: y ! error: a declaration cannot follow executable statements
end subroutine

subroutine twice() ! error: 'twice' is defined twice
end subroutine

program one
end program

program two ! error: the main program is defined twice
end program
