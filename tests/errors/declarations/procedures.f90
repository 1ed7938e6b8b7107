! Results, abstract interfaces and BIND(C) each have limits, and the IEEE modules are only partly there.
module procedures
  use ieee_arithmetic
  real, allocatable, bind(c) :: global(:) ! error: is BIND(C), so it cannot be allocatable
  type, bind(c) :: record
    real, pointer :: link ! error: is in a BIND(C) type
  end type
  abstract interface
    subroutine model()
    end subroutine
  end interface
contains
  function vector() bind(c)
    real :: vector(3) ! error: cannot be an array or a string
  end function
  function text()
    character(*) :: text ! error: its length cannot be '*'
    call model() ! error: is an abstract interface, not a procedure
    call ieee_set_flag(ieee_all, .false.) ! error: not supported: 'ieee_set_flag'
  end function
end module
