subroutine first(a)
  real :: a, x ! error: cannot have storage of its own
  integer :: narrow, k ! error: must be a plain integer(8) variable
  integer(2) :: short
  pointer (narrow, x)
  pointer (p, a)
  assign 99 to k                ! error: label 99 is not defined
  assign 10 to short            ! error: at least 4 bytes
10 call fourth()                ! error: has 1 alternate returns, but is given 0 labels
  call other(%val([1, 2]))      ! error: %VAL takes a scalar
  go to 20                      ! error: cannot be entered by a jump
  block
20  continue
  end block
contains
  subroutine fourth(*)
  end subroutine
end subroutine
function second()
  return 1                      ! error: only a subroutine has alternate returns
end function
function third()
  character :: text
  entry text()                  ! error: must be alike
end function
