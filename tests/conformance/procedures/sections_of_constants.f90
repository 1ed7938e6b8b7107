! F2018 15.5.2.4: a dummy with no intent may be given what cannot be defined, as long as it is not defined.
! So nothing is copied back into a constant. gfortran does copy back, and crashes.
program sections_of_constants
  implicit none
  integer, parameter :: table(6) = [1, 2, 3, 4, 5, 6]
  character(2), parameter :: pairs(3) = ['ab', 'cd', 'ef']
  integer :: n
  n = 6 + command_argument_count()
  call explicit(table(1:n:2))
  call reads(table(1:n:2))
  call has_no_intent(table(1:n:2))
  call reads_every_other(table)
  associate (odd => table(1:n:2), whole => table)
    call explicit(odd)
    call explicit(whole(1:n:2))
  end associate
  call takes_sequence(pairs(1)(2:))
contains
  subroutine takes_sequence(x)
    character(2) :: x(2)
    if (any(x /= ['bc', 'de'])) error stop 2
  end subroutine
  subroutine explicit(x)
    integer :: x(3)
    if (any(x /= [1, 3, 5])) error stop 1
  end subroutine
  subroutine reads(x)
    integer, intent(in) :: x(:)
    call explicit(x)
  end subroutine
  subroutine has_no_intent(x)
    integer :: x(:)
    call explicit(x)
  end subroutine
  subroutine reads_every_other(x)
    integer, intent(in) :: x(6)
    call explicit(x(::2))
  end subroutine
end program
