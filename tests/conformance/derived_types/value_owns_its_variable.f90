! F2018 10.2.1.3: the value is evaluated before the variable is allocated, even if the variable is a part of it.
program value_owns_its_variable
  implicit none
  type tree
    integer :: n = 0
    type(tree), allocatable :: next, children(:)
  end type
  type(tree) :: t
  t%n = 1
  t%next = t
  if (t%next%n /= 1 .or. allocated(t%next%next)) error stop 1
  t%n = 2
  t%next%next = t
  if (t%next%next%n /= 2 .or. t%next%next%next%n /= 1 .or. allocated(t%next%next%next%next)) error stop 2
  t%children = [t, t%next]
  if (allocated(t%children(1)%children) .or. any(t%children%n /= [2, 1])) error stop 3
  t = tree(3)
  allocate (t%next, source=tree(4))
  t%next = t
  if (t%next%n /= 3 .or. t%next%next%n /= 4 .or. allocated(t%next%next%next)) error stop 4
end program
