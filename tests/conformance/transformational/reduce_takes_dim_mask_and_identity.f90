! REDUCE combines the chosen elements in order, along DIM if it is given, for any type; IDENTITY stands for none.
program main
  implicit none
  type list
    integer, allocatable :: items(:)
  end type
  integer :: a(2, 3, 2), k, offset
  type(list) :: whole
  character(2) :: words(3) = ['ab', 'zq', 'mm']
  a = reshape([(mod(k, 10), k = 1, 12)], shape(a))
  offset = 0
  if (reduce(a(:, :, 1), digits, ordered=.true.) /= 123456) error stop 1
  if (reduce(a(2, 3:1:-1, 1), digits, dim=1) /= 642) error stop 2
  if (reduce(a, digits, a > 6) /= 789) error stop 3
  if (reduce(a, digits, mask=.false., identity=-1) /= -1) error stop 4
  if (any(reduce(a, digits, 2) /= reshape([135, 246, 791, 802], [2, 2]))) error stop 5
  do k = 1, 3
    if (any(reduce(a, add, k, a > 4, 0) /= sum(a, k, a > 4))) error stop 6
    if (any(shape(reduce(a, add, k)) /= shape(sum(a, k)))) error stop 7
  end do
  if (reduce(words, later) /= 'zq' .or. len(reduce(words, later)) /= 2) error stop 8
  whole = reduce([list([1]), list([2, 3]), list([4])], joined)
  if (any(whole%items /= [1, 2, 3, 4])) error stop 9
  if (total() /= 48 .or. total(a == 9) /= 9) error stop 10
contains
  pure integer function digits(i, j)
    integer, intent(in) :: i, j
    digits = 10 * i + j + offset
  end function
  pure integer function add(i, j)
    integer, value :: i, j
    add = i + j
  end function
  pure character(2) function later(x, y)
    character(*), intent(in) :: x, y
    later = max(x, y)
  end function
  pure type(list) function joined(x, y)
    type(list), intent(in) :: x, y
    joined = list([x%items, y%items])
  end function
  integer function total(mask)
    logical, optional :: mask(:, :, :)
    total = reduce(a, add, mask=mask)
  end function
end program
