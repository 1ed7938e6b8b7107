! Results, abstract interfaces and BIND(C) each have limits.
module procedures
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
  end function
end module
