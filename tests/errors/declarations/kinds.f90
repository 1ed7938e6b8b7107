! Kinds that situ lacks are refused by name, and only where they are needed.
program kinds
  use iso_fortran_env, only: real128
  implicit none
  real(16) :: a ! error: not supported: real kind 16
  complex(10) :: b ! error: not supported: real kind 10
  real(real128) :: c ! error: not supported: real kinds 10 and 16
  integer(16) :: d ! error: not supported: integer kind 16
  character(kind=4) :: e ! error: not supported: character kind 4
  integer(3) :: f ! error: there is no integer kind 3
  real(len=4) :: g ! error: this type takes only a kind
end program
