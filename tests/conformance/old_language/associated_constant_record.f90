! The standard forbids it, but gfortran lets a binding change the value of an associate name's expression.
module counters
  type :: counter
    integer :: count = 0
  contains
    procedure :: advance
  end type
contains
  subroutine advance(self)
    class(counter) :: self
    self%count = self%count + 1
  end subroutine
end module

program associated_constant_record
  use counters
  implicit none
  integer :: trip
  do trip = 1, 2
    associate (fresh => counter())
      call fresh%advance
      if (fresh%count /= 1) error stop 1
    end associate
  end do
end program
