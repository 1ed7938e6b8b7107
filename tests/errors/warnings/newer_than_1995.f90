! flags: -std=f95
module recent
  use iso_c_binding ! error: this module is from Fortran 2003, but -std= asks for Fortran 1995
  type, abstract :: base ! error: ABSTRACT
    real, allocatable :: values(:) ! error: an allocatable component
  contains
    procedure, nopass :: work ! error: a type-bound procedure
  end type
  real, target :: place
  real, pointer :: none => null()
  real, pointer :: some => place ! error: an initial target is from Fortran 2008
  real :: wide(1, 1, 1, 1, 1, 1, 1, 1) ! error: a rank above 7
  volatile :: wide ! error: VOLATILE
contains
  subroutine work(any, text)
    class(base) :: any ! error: CLASS
    character(len=:), allocatable :: text ! error: a deferred length
    integer :: unit, list(2)
    list = (/1, 2/)
    list = [1, 2] ! error: square brackets
    list = (/integer :: 1, 2/) ! error: a type in an array constructor
    allocate (text, source='a') ! error: this specifier is from Fortran 2003
    open (newunit=unit, file=text) ! error: this specifier is from Fortran 2008
    associate (first => list(1)) ! error: ASSOCIATE
      error stop ! error: ERROR STOP
    end associate
  end subroutine
end module
