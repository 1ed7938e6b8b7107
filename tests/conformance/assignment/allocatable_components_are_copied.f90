! F2018 10.2.1.3: assigning records copies their allocatable components, after the whole value has been taken.
program allocatable_components_are_copied
  implicit none
  type bag
    integer, allocatable :: item(:)
    character(:), allocatable :: label
  end type
  call run()
contains
  elemental function filled(n) result(b)
    integer, intent(in) :: n
    type(bag) :: b
    allocate(b%item(n))
    b%item = n
    b%label = repeat('x', n)
  end function

  elemental integer function weight(b)
    type(bag), intent(in) :: b
    weight = -1
    if (allocated(b%item)) weight = sum(b%item) + len(b%label)
  end function

  subroutine run()
    type(bag) :: b(4), grid(2, 2)
    type(bag), allocatable :: list(:)
    b(:3) = filled([1, 2, 3])
    if (any(weight(b) /= [2, 6, 12, -1])) error stop 1
    b = b(4:1:-1)
    if (any(weight(b) /= [-1, 12, 6, 2])) error stop 2
    b(1:2) = b(2)
    b(1)%item(1) = 0
    if (any(weight(b) /= [9, 12, 6, 2])) error stop 3
    where (weight(b) > 6) b = cshift(b, 2)
    if (any(weight(b) /= [6, 2, 6, 2])) error stop 4
    b([4, 1]) = filled([4, 3])
    if (any(weight(b) /= [12, 2, 6, 20])) error stop 5
    grid = transpose(reshape(b, [2, 2]))
    if (any([weight(grid)] /= [12, 6, 2, 20])) error stop 6
    list = pack(b, weight(b) > 2)
    list = [list, filled(1), list(1)]
    if (any(weight(list) /= [12, 6, 20, 2, 12])) error stop 7
    list = list(5:1:-1)
    list = eoshift(list(2:), 1, filled(2))
    if (any(weight(list) /= [20, 6, 12, 6])) error stop 8
    list = merge(list, b, weight(list) < weight(b))
    if (any(weight(list) /= [12, 2, 6, 6])) error stop 9
    list = unpack(filled([5, 4]), weight(list) == 6, list)
    if (any(weight(list) /= [12, 2, 30, 20])) error stop 10
    list = spread(list(3), 1, 2)
    if (any(weight(list) /= [30, 30])) error stop 11
    list = list(2:1)
    if (size(list) /= 0) error stop 12
  end subroutine
end program
