! Undeclared names are reported once each, with the nearest name that is declared.
subroutine undeclared(argument) ! error: 'argument' has no type
  implicit none (type, external)
  implicit real (a-h) ! error: cannot follow IMPLICIT NONE
  integer, parameter :: wide = 8
  real :: temperature
  interface
    subroutine other(x)
      implicit none
      real(wide) :: x ! error: add 'import :: wide'
    end subroutine
  end interface
  tempertaure = 1 ! error: did you mean 'temperature'?
  tempertaure = 2
  call unknown() ! error: must be declared EXTERNAL
end subroutine
