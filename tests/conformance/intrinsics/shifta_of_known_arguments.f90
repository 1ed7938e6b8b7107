! SHIFTA keeps the sign, also where the arguments become known only after inlining.
program shifta_of_known_arguments
  implicit none
  if (narrow(-11_1, 1) /= -6 .or. narrow(11_1, 2) /= 2 .or. narrow(-11_1, 0) /= -11) error stop 1
  if (wide(-huge(1_8), 62) /= -2 .or. wide(1024_8, 3) /= 128) error stop 2
contains
  integer(1) function narrow(word, count)
    integer(1) :: word
    integer :: count
    narrow = shifta(word, count)
  end function

  integer(8) function wide(word, count)
    integer(8) :: word
    integer :: count
    wide = shifta(word, count)
  end function
end program
