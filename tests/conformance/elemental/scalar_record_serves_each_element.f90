! F2018 15.8.2: a scalar argument goes to each element's call, so a VALUE dummy must copy it and not take its
! components.
program scalar_record_serves_each_element
  implicit none
  type list
    integer, allocatable :: v(:)
  end type
  integer :: m(2, 2) = 1
  character(40) :: line
  write (line, '(*(i3))') plus_total([command_argument_count(), 2, m], list([10, 20, 30]))
  if (line /= ' 60 62 61 61 61 61') error stop 1
contains
  elemental integer function plus_total(i, terms)
    integer, intent(in) :: i
    type(list), value :: terms
    plus_total = i + sum(terms%v)
  end function
end program
