! F2018 11.1.7.4.1 and 9.5.3.3.2: a triplet's count is exact, however far apart its bounds are.
program main
  implicit none
  integer(8), volatile :: given = huge(1_8)
  integer(8) :: most, i, last
  integer :: trips, a(8), b(8)
  integer, allocatable :: c(:)
  most = given
  call expect(most - 3, most - 1, 1_8, 3)
  call expect(-most, most - 5, 2_8**62, 4)
  call expect(most, -most + 5, -2_8**62, 4)
  call expect(most, -most, 1_8, 0)
  call expect(-most, most, -3_8, 0)
  trips = 0
  do i = 2, -most - 1
    trips = trips + 1
  end do
  do i = most - 2, most - 1
    trips = trips + 1
    last = i
  end do
  if (trips /= 2 .or. last /= most - 1) error stop 1
  a = 1
  b = 2
  a(3:-most) = b(4:-most)
  b(most:-most) = a(most:-most) + 1
  a(-most:most:-1) = 5
  a(2:most:most) = 3
  if (any(a /= [1, 3, 1, 1, 1, 1, 1, 1]) .or. any(b /= 2)) error stop 2
  allocate (c(most:-most))
  if (size(c) /= 0) error stop 3
  deallocate (c)
  allocate (c(most - 2:most))
  c = [1, 2, 3]
  c(most - 1:most) = c(most - 2:most - 1)
  if (any(c /= [1, 1, 2])) error stop 4
  forall (i=most:-most) a(i) = 0
  if (size([(1, i=most, -most)]) /= 0) error stop 5
contains
  subroutine expect(first, last, step, count)
    integer(8), intent(in) :: first, last, step
    integer, intent(in) :: count
    integer(8) :: i
    trips = 0
    do i = first, last, step
      trips = trips + 1
      if (trips > count) exit
    end do
    if (trips /= count) error stop 6
  end subroutine
end program
