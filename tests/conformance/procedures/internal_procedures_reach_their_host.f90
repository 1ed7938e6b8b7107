! F2018 15.6.2.4: an internal procedure sees the variables of the instance of its host in which it was named, also when
! it is called through a dummy procedure or a pointer.
module callers
  implicit none
  abstract interface
    integer function unary(x)
      integer, intent(in) :: x
    end function
  end interface
  procedure(unary), pointer :: kept => null()
contains
  integer function apply(f, x)
    procedure(unary) :: f
    integer, intent(in) :: x
    apply = f(x)
  end function
  recursive integer function chain(depth, outer) result(total)
    integer, intent(in) :: depth
    procedure(unary), optional :: outer
    if (depth == 0) then
      total = outer(0)
    else
      total = chain(depth - 1, inner)
    end if
  contains
    recursive integer function inner(x)
      integer, intent(in) :: x
      inner = 10*x + depth
      if (present(outer)) inner = outer(10*x + depth)
    end function
  end function
  subroutine every_kind(n, label, strided)
    integer, intent(in) :: n
    character(*), intent(in) :: label
    integer, intent(inout) :: strided(2:)
    integer :: automatic(-1:n), count, first, alias
    integer, allocatable :: grown(:)
    equivalence(first, alias)
    count = 0
    automatic = 1
    if (apply(touch, 5) /= len(label) - 1) error stop 1
    call remember()
    if (kept(6) /= len(label) - 1) error stop 2
    if (count /= 2 .or. any(grown /= [6]) .or. automatic(n) /= 12 .or. first /= 6) error stop 3
  contains
    integer function touch(x)
      integer, intent(in) :: x
      count = count + 1
      grown = [x]
      automatic(n) = automatic(n) + x
      strided(3) = x
      first = 0
      alias = x
      touch = len(label) + lbound(automatic, 1) + first - x
    end function
    subroutine remember()
      kept => touch
    end subroutine
  end subroutine
end module

program internal_procedures_reach_their_host
  use callers
  implicit none
  integer :: offset, table(4)
  table = 0
  call every_kind(3, 'label', table(1:4:2))
  if (any(table /= [0, 0, 6, 0])) error stop 4
  if (chain(3) /= 123) error stop 5
  offset = 40
  if (apply(shifted, 2) /= 48) error stop 6
  if (offset /= 41) error stop 7
contains
  integer function shifted(x)
    integer, intent(in) :: x
    shifted = x + offset + table(3)
    offset = offset + 1
  end function
end program
