! In an initial value, a structure constructor may point its components at fixed parts of saved variables.
program main
  implicit none
  type view
    integer, pointer :: one, many(:)
  end type
  integer, target :: table(5) = [1, 2, 3, 4, 5], late
  type(view) :: v = view(late, table(5:1:-2))
  late = 7
  table(3) = 30
  if (v%one /= 7 .or. any(v%many /= [5, 30, 1])) error stop 1
end program
