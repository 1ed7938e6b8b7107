! A pure or elemental procedure declares what it does with its arguments, and keeps no state.
module purity
  implicit none
contains
  pure real function changes(x, y)
    real, intent(inout) :: x ! error: must be INTENT(IN) or VALUE
    real :: y ! error: so it needs an INTENT
    integer :: calls = 0 ! error: cannot be saved or have an initial value
    print *, 1 ! error: only on internal units
    stop ! error: STOP is not allowed in a pure procedure
  contains
    subroutine inner() ! error: so it must be pure too
    end subroutine
  end function
  elemental subroutine each(x)
    real, intent(in) :: x(2) ! error: so it must be a scalar
  end subroutine
end module
