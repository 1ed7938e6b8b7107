! F2018 10.2.2 and 16.9.16: a pointer takes its target's bounds unless it is given others, and ASSOCIATED compares the
! elements and their order.
program association_and_bounds
  implicit none
  type point
    real :: x, y
  end type
  type link
    integer :: value
    type(link), pointer :: next => null()
  end type
  integer, target :: a(0:11), n
  integer, pointer :: p(:), q(:), grid(:, :), one
  type(point), target :: points(3)
  real, pointer :: ys(:)
  type(link), pointer :: head, cursor
  integer :: i
  a = [(i, i=0, 11)]
  p => a
  q => a(:)
  if (lbound(p, 1) /= 0 .or. lbound(q, 1) /= 1 .or. .not. associated(p, q)) error stop 1
  p(-2:) => a(11:0:-2)
  if (ubound(p, 1) /= 3 .or. p(-1) /= 9 .or. associated(p, a(1:11:2))) error stop 2
  grid(0:1, 1:3) => p
  if (grid(1, 2) /= 5 .or. any(shape(grid) /= [2, 3])) error stop 3
  grid(1:3, 1:4) => a
  q => grid(2, :)
  if (any(q /= [1, 4, 7, 10]) .or. .not. associated(q, a(1:10:3))) error stop 4
  p => a(1:0)
  if (.not. associated(p) .or. associated(p, a(1:0))) error stop 5
  nullify (p)
  q => p
  if (associated(q) .or. associated(q, p)) error stop 6
  points = point(1, 2)
  ys => points%y
  ys(2) = 5
  if (points(2)%y /= 5 .or. points(2)%x /= 1) error stop 7
  one => n
  n = 1
  one = one + n
  if (n /= 2 .or. .not. associated(one, n)) error stop 8
  largest(a) = -1
  if (a(11) /= -1) error stop 9
  if (first_bound(a) /= 0 .or. first_bound(null(p)) /= -99) error stop 10
  call point_at(a(3:5), p)
  p(2) = 0
  if (a(4) /= 0) error stop 11

  head => null()
  do i = 1, 3
    allocate (cursor, source=link(i, head))
    head => cursor
  end do
  n = 0
  do while (associated(head))
    n = 10*n + head%value
    cursor => head
    head => head%next
    deallocate (cursor)
  end do
  if (n /= 321 .or. associated(cursor)) error stop 12
contains
  function largest(x)
    integer, target :: x(:)
    integer, pointer :: largest
    largest => x(maxloc(x, 1))
  end function
  integer function first_bound(x)
    integer, pointer, intent(in) :: x(:)
    first_bound = -99
    if (associated(x)) first_bound = lbound(x, 1)
  end function
  subroutine point_at(x, r)
    integer, target :: x(:)
    integer, pointer, intent(out) :: r(:)
    r => x
  end subroutine
end program
