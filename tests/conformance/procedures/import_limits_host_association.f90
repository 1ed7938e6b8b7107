! IMPORT with NONE or ONLY hides the host's other names from a contained procedure or a BLOCK; ALL hides none.
program main
  integer :: i = 1, j = 2
  call closed
  call partly
  call whole
  block
    import, only: j
    integer :: i
    i = 40
    j = j + 1
  end block
  if (j /= 23) error stop 2
contains
  subroutine closed
    import, none
    i = 10
    j = 10
  end subroutine
  subroutine partly
    import, only: j
    i = 20
    j = j + 20
  end subroutine
  subroutine whole
    import, all
    if (i /= 1 .or. j /= 22) error stop 1
  end subroutine
end program
