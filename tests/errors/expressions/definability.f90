! Only a variable may be given a value, and not every variable everywhere.
module state
  implicit none
  integer :: counter
  integer, protected :: version
  type holder
    integer :: own
    integer, pointer :: borrowed
  end type
contains
  subroutine inputs(h, p)
    type(holder), intent(in) :: h
    integer, pointer, intent(in) :: p
    h%own = 1               ! error: 'h' cannot be changed: it is INTENT(IN)
    h%borrowed = 1
    h%borrowed => null()    ! error: 'h' cannot be changed: it is INTENT(IN)
    p = 1
    p => null()             ! error: 'p' cannot be changed: it is INTENT(IN)
    version = 2
    associate (own => h%own, twice => 2 * counter)
      own = 1               ! error: 'h' cannot be changed: it is INTENT(IN)
      twice = 1             ! error: it is associated with an expression
    end associate
  end subroutine

  pure subroutine no_side_effects(h)
    type(holder), intent(in) :: h
    counter = 1             ! error: it is not local to the pure procedure 'no_side_effects'
    h%borrowed = 1          ! error: it is an input of the pure procedure
  end subroutine
end module

program definability
  use state
  implicit none
  integer, parameter :: limit = 3
  integer :: i
  version = 3               ! error: it is PROTECTED
  limit = 4                 ! error: a constant cannot be changed
  do concurrent (i = 1:3)
    i = 1                   ! error: it is an index
  end do
end program
