! F2018 10.2.1.5 and 10.2.3.2: an elemental defined assignment runs once for each selected element, in array
! element order, and its two sides may be of any types.
module impure_defined_assignment_types
  implicit none
  type reading
    integer :: level
  end type
  interface assignment(=)
    module procedure record, is_high
  end interface
  integer :: calls = 0
contains
  impure elemental subroutine record(r, n)
    type(reading), intent(out) :: r
    integer, intent(in) :: n
    calls = calls + 1
    r%level = 10*n + calls
  end subroutine
  elemental subroutine is_high(flag, r)
    logical, intent(out) :: flag
    type(reading), intent(in) :: r
    flag = r%level > 20
  end subroutine
end module

program impure_defined_assignment
  use impure_defined_assignment_types
  implicit none
  type(reading) :: r(3)
  logical :: high(3)
  r = [1, 2, 3]
  high = r
  if (any(r%level /= [11, 22, 33]) .or. any(high .neqv. [.false., .true., .true.])) error stop 1
  where (high) r = 7
  if (any(r%level /= [11, 74, 75]) .or. calls /= 5) error stop 2
end program
