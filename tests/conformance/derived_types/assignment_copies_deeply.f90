! F2018 10.2.1.3: assignment gives the variable its own copy of each allocatable component, at any depth and with the
! same bounds, even when the value is part of the variable. Pointer components are only associated.
program assignment_copies_deeply
  implicit none
  type row
    integer :: tag = 0
    real, allocatable :: values(:)
    integer, pointer :: link => null()
  end type
  type table
    type(row) :: fixed(2)
    type(row), allocatable :: rows(:, :), extra
    character(:), allocatable :: title
  end type
  type node
    integer :: value
    type(node), allocatable :: next
  end type
  type(row) :: r
  type(table) :: a, b
  type(node), allocatable :: list, head
  type(node) :: copy
  integer, target :: t
  integer :: i
  allocate (r%values(0:2), source=1.0)
  r%link => t
  a%fixed(2) = r
  allocate (a%rows(2, -1:0))
  a%rows(2, 0) = r
  a%extra = r
  a%title = 'first'
  b = a
  a%fixed(2)%values = 2
  a%rows(2, 0)%values = 3
  a%extra%values = 4
  if (any([b%fixed(2)%values, b%rows(2, 0)%values, b%extra%values] /= 1)) error stop 1
  if (lbound(b%rows, 2) /= -1 .or. lbound(b%rows(2, 0)%values, 1) /= 0) error stop 2
  if (allocated(b%fixed(1)%values) .or. .not. associated(b%extra%link, t)) error stop 3
  b = b
  if (b%title /= 'first' .or. size(b%extra%values) /= 3) error stop 4
  b%extra = b%fixed(1)
  if (allocated(b%extra%values)) error stop 5
  b = table([r, made(2)], null(), made(1), 'second')
  if (allocated(b%rows) .or. size(b%fixed(2)%values) /= 2 .or. b%extra%tag /= 1) error stop 6
  r = row(5, b%fixed(1)%values)
  if (lbound(r%values, 1) /= 0 .or. associated(r%link)) error stop 7
  r = row(6, a%fixed(1)%values)
  if (allocated(r%values)) error stop 8
  r = grown(grown(made(1)))
  if (size(r%values) /= 3) error stop 9

  do i = 1, 4
    allocate (head)
    head%value = i
    call move_alloc(list, head%next)
    call move_alloc(head, list)
  end do
  copy = list
  list%next%next%value = 0
  if (copy%next%next%value /= 2) error stop 10
  call move_alloc(list%next, head)
  call move_alloc(head, list)
  if (list%value /= 3 .or. list%next%next%value /= 1) error stop 11
  copy = copy%next
  if (copy%value /= 3 .or. allocated(copy%next%next%next)) error stop 12
contains
  type(row) function made(n)
    integer, intent(in) :: n
    made%tag = n
    allocate (made%values(n), source=0.0)
  end function
  type(row) function grown(old)
    type(row), intent(in) :: old
    grown = row(old%tag, [old%values, 1.0])
  end function
end program
