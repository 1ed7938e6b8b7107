! The specifics of a generic must exist, be distinguishable, and suit an operator or an assignment.
module generics
  implicit none
  interface twins ! error: 'twins' is ambiguous
    module procedure one, other
  end interface
  interface mixed ! error: functions and subroutines do not mix
    module procedure one, negated
  end interface
  interface absent
    module procedure missing ! error: 'missing' is not a procedure with an explicit interface
  end interface
  interface operator(.op.) ! error: must be a function with one or two arguments
    module procedure one
  end interface
  interface assignment(=) ! error: must be a subroutine with two arguments
    module procedure negated
  end interface
contains
  subroutine one(x)
    real, intent(in) :: x
  end subroutine
  subroutine other(y)
    real, intent(in) :: y
  end subroutine
  integer function negated(n)
    integer, intent(in) :: n
    negated = -n
  end function
end module
