! An object's own final subroutine runs first, then its components', then its parent's.
! Assignment finalises the variable, if it exists, and then the function's result. So does INTENT(OUT) its dummy.
! A structure constructor, a copy that the compiler makes, and the main program's variables are not finalised.
module m
  implicit none
  character(:), allocatable :: trace
  type part
    character :: mark = '?'
  contains
    final :: end_part
  end type
  type base
    type(part), allocatable :: owned
  contains
    final :: end_base
  end type
  type, extends(base) :: child
    type(part) :: own
    type(child), allocatable :: next
  contains
    final :: end_child
  end type
contains
  impure elemental subroutine end_part(x)
    type(part), intent(inout) :: x
    if (x%mark == '!') error stop 99
    trace = trace // x%mark
  end subroutine
  subroutine end_base(x)
    type(base), intent(inout) :: x
    trace = trace // merge('B', 'b', allocated(x%owned))
  end subroutine
  recursive subroutine end_child(x)
    type(child), intent(inout) :: x
    trace = trace // 'C'
  end subroutine
  type(part) function made(mark)
    character, intent(in) :: mark
    made%mark = mark
  end function
  function made_any(mark) result(any)
    character, intent(in) :: mark
    class(*), allocatable :: any
    allocate (any, source=part(mark))
  end function
  subroutine renew(x)
    class(*), intent(out) :: x
  end subroutine
  subroutine expect(wanted, code)
    character(*), intent(in) :: wanted
    integer, intent(in) :: code
    if (trace /= wanted) print *, trace
    if (trace /= wanted) error stop code
    trace = ''
  end subroutine
end module
program main
  use m
  implicit none
  class(base), pointer :: p
  type(part), allocatable :: x, v(:)
  class(*), allocatable :: any
  type(part) :: last
  trace = ''
  allocate (p, source=child(part('o'), part('p'), child(own=part('q'))))
  call expect('', 1)
  deallocate (p)
  call expect('CpCqbBo', 2)
  x = made('1')
  call expect('1', 3)
  x = made('2')
  call expect('12', 4)
  x = (x)
  call expect('2', 5)
  v = [part('a'), x]
  v = [v, part('c')]
  call expect('a2', 6)
  call renew(x)
  call expect('2', 7)
  if (x%mark /= '?') error stop 8
  any = made_any('m')
  any = made_any('n')
  any = 0
  call expect('mmnn', 9)
  last%mark = '!'
  x%mark = '!'
end program
