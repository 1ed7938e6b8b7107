! F2018 9.5.3.3.3: a vector subscript selects elements in its own order, on either side of an assignment.
program gather_and_scatter
  implicit none
  type item
    integer :: key
    character(2) :: name
  end type
  integer, parameter :: table(0:3) = [5, 6, 7, 8]
  integer :: a(-1:2), m(0:2, 3), i
  integer(1) :: small(3)
  integer(8), allocatable :: none(:)
  type(item) :: list(3)
  character(12) :: line
  small = int([2, 0, 1] + command_argument_count(), 1)
  a = [10, 20, 30, 40]
  if (any(a(small) /= [40, 20, 30]) .or. any(table(small) /= [7, 5, 6])) error stop 1
  if (any(a([2, 2, -1]) /= [40, 40, 10]) .or. any(a(small(small + 1) - 1) /= [20, 30, 10])) error stop 2
  a(small) = a(:1)
  if (any(a /= [10, 20, 30, 10])) error stop 3
  m = reshape([(i, i = 1, 9)], [3, 3])
  m(small, 3:1:-2) = m(:, [1, 2])
  if (any([m] /= [5, 6, 4, 4, 5, 6, 2, 3, 1])) error stop 4
  m([0, 2], :) = m([2, 0], :)
  if (any(m(0, :) /= [4, 6, 1]) .or. any(m(2, small + 1) /= [2, 5, 4])) error stop 5
  if (any(shape(m(small(:2), small + 1)) /= [2, 3]) .or. any(lbound(m(small, :)) /= 1)) error stop 6
  allocate(none(0))
  m(none, :) = 0
  if (any(m == 0) .or. size(a(none)) /= 0) error stop 7
  deallocate(none)
  a(pack([(i, i = -1, 2)], a == 10)) = [1, 2]
  if (any(a /= [1, 20, 30, 2]) .or. any(a(maxloc(a) - 2) /= 30)) error stop 8
  list = [item(3, 'aa'), item(1, 'bb'), item(2, 'cc')]
  list(list%key) = list
  if (any(list%key /= [1, 2, 3]) .or. any(list%name /= ['bb', 'cc', 'aa'])) error stop 9
  list(small + 1)%name(2:2) = list%name(1:1)
  if (any(list%name /= ['bc', 'ca', 'ab'])) error stop 10
  line = '7 8 9'
  read(line, *) a(small)
  write(line, '(3i2)') a(small(3:1:-1))
  if (any(a /= [1, 8, 9, 7]) .or. line /= ' 9 8 7') error stop 11
  if (last(a(small)) /= 9) error stop 12
contains
  integer function last(v)
    integer, intent(in) :: v(3)
    last = v(3)
  end function
end program
