! F2018 17.11: the functions of IEEE_ARITHMETIC give IEEE's results and signals in each real kind, and no others.
program operations
  use ieee_arithmetic
  implicit none
  call kind_4
  call kind_8
  call kind_10
  call kind_16
contains
  subroutine kind_4
    integer, parameter :: wp = 4
    include 'operations.inc'
  end subroutine

  subroutine kind_8
    integer, parameter :: wp = 8
    include 'operations.inc'
  end subroutine

  subroutine kind_10
    integer, parameter :: wp = 10
    include 'operations.inc'
  end subroutine

  subroutine kind_16
    integer, parameter :: wp = 16
    include 'operations.inc'
  end subroutine
end program
