! F2018 9.5.3.3.2 and 11.1.7.4.1: a stride may be any integer but zero, however far it reaches beyond the last bound.
! gfortran 16 and flang 22 overflow in counting the elements.
program huge_strides
  implicit none
  integer(8), parameter :: big = huge(1_8)
  integer(8), volatile :: up = big, down = -big, two = 2, third = 3 * 10_8**18
  integer(8) :: i, trips
  integer, volatile :: n = 5
  integer :: a(5)
  a = [1, 2, 3, 4, 5]
  if (size(a(2:n:big)) /= 1 .or. size(a(2:n:up)) /= 1) error stop 1
  if (size(a(n:2:-big)) /= 1 .or. size(a(n:2:down)) /= 1) error stop 1
  if (size(a(n:2:big)) /= 0 .or. size(a(n:down:up)) /= 0 .or. size(a(2:n:down)) /= 0) error stop 2
  if (sum(a(2:n:up)) /= 2 .or. sum(a(n:1:-big)) /= 5 .or. sum(a(3::big)) /= 3 .or. sum(a(:n:two)) /= 9) error stop 3
  a(2:n:up) = a(n:1:down)
  forall (i = 3:n:up) a(i) = 0
  if (any(a /= [1, 5, 0, 4, 5])) error stop 4
  if (size([(i, i = -n, n, up)]) /= 1) error stop 5
  trips = 0
  do i = -n, n, up
    trips = trips + 1
  end do
  if (trips /= 1 .or. i /= big - 5) error stop 6
  do i = n, -n, -big
    trips = trips + 1
  end do
  if (trips /= 2 .or. i /= 5 - big) error stop 7
  do i = 0, big, third
    if (i > 2 * third) exit
  end do
  if (i /= 3 * third) error stop 8
  do i = -n, big, two / 2
    if (i == 3) exit
  end do
  if (i /= 3) error stop 9
end program
