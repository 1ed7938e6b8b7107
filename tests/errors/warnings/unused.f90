! flags: -Wall -Wextra -Werror
module library
  private
  public :: work, shown
  integer :: shown, hidden ! error: the variable 'hidden' is never used
  integer, parameter :: wp = 8, spare = 1 ! error: the constant 'spare' is never used
  interface work
    module procedure specific
  end interface
contains
  subroutine specific(x, n, idle) ! error: the argument 'idle' is never used
    real(wp) :: x(n)
    integer :: local, in_common ! error: the variable 'local' is never used
    common /block/ in_common
    block
      real :: inner ! error: the variable 'inner' is never used
      x = 0
    end block
  end subroutine

  subroutine orphan ! error: the procedure 'orphan' is never used
  end subroutine

  subroutine for_c() bind(c)
  end subroutine
end module

subroutine user
  use library, only: shown ! error: 'shown' is taken from module 'library', but never used
  use iso_fortran_env, only: int8, int16 ! error: 'int16' is taken
  print *, 1_int8
end subroutine
