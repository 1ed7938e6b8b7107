! F2018 7.5.6.1: a final subroutine takes one plain object of its type, and each takes another rank.
module final_subroutines
  implicit none
  type :: file
    integer :: unit
  contains
    final :: shut, shut_again, of_two, of_class, of_pointer
  end type
  type :: log
    integer :: unit
  contains
    final :: flush_log
  end type
contains
  subroutine shut(f)
    type(file) :: f
  end subroutine
  subroutine shut_again(f) ! error: takes the same rank as another
    type(file) :: f
  end subroutine
  subroutine of_two(f, g) ! error: must be a subroutine with one argument
    type(file) :: f(:), g
  end subroutine
  subroutine of_class(f) ! error: must take the type that it finalises, declared with TYPE
    class(file) :: f(:, :)
  end subroutine
  subroutine of_pointer(f) ! error: cannot have an argument that is allocatable, a pointer
    type(file), pointer :: f(:, :, :)
  end subroutine
  subroutine flush_log(l)
    type(log) :: l
    flush (l%unit)
  end subroutine
  pure subroutine quiet()
    type(log) :: l ! warning: its final subroutine 'flush_log' is not pure
    l%unit = 6
  end subroutine
end module
