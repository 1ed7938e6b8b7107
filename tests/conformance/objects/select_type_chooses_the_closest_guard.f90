! TYPE IS wins over CLASS IS, and the nearest ancestor over the others, in whatever order they are written.
! CLASS(*) tells kinds apart, and keeps a string's length. The construct can be left by EXIT and GO TO.
program main
  implicit none
  type a
  end type
  type, extends(a) :: b
  end type
  type, extends(b) :: c
  end type
  type, extends(c) :: d
  end type
  type other
  end type
  type pair
    sequence
    integer :: i, j
  end type
  type(pair), target :: both = pair(3, 4)
  type(pair), pointer :: back
  integer, target, save :: kept = 7
  class(*), pointer :: any => kept
  class(*), allocatable :: none, text
  character(3) :: words(2) = ['abc', 'def']
  if (which(a()) /= 1 .or. which(b()) /= 2 .or. which(c()) /= 3 .or. which(d()) /= 2) error stop 1
  if (which(other()) /= 0 .or. which(1_8) /= 0 .or. which(5) /= 15 .or. which(1d0) /= 8) error stop 2
  if (which('hello') /= 105 .or. which('') /= 100 .or. which(.true.) /= 9 .or. which((1., 2.)) /= 12) error stop 3
  if (which(any) /= 17 .or. which(words(2)(2:)) /= 102) error stop 4
  any => both
  back => any
  if (back%j /= 4 .or. which(any) /= 0) error stop 5
  text = 'four'
  if (.not. extends_type_of(text, none) .or. extends_type_of(none, a()) .or. storage_size(text) /= 32) error stop 6
  if (.not. extends_type_of(d(), b()) .or. extends_type_of(b(), d()) .or. extends_type_of(text, a())) error stop 7
  call shout(words)
  if (words(1) /= '!bc' .or. words(2) /= '!ef') error stop 8
contains
  integer function which(x)
    class(*), intent(in) :: x
    which = -1
    choice: select type (x)
    class default
      which = 0
    class is (a)
      which = 1
    class is (b)
      which = 2
      exit choice
      which = -2
    type is (c)
      which = 3
      go to 10
      which = -3
    type is (integer)
      which = 10 + x
    type is (double precision)
      which = 8
    type is (logical)
      if (x) which = 9
    type is (complex)
      which = 10 + int(x%im)
    type is (character(len=*))
      which = 100 + len(x)
10  end select choice
  end function
  subroutine shout(x)
    class(*), intent(inout) :: x(2)
    select type (x)
    type is (character(*))
      x(:)(1:1) = '!'
    end select
  end subroutine
end program
