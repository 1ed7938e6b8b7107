! A sum that an EXIT takes out of its loop may be added to afterwards.
module sums
  implicit none
contains
  real function sum_until(a, limit) result(total)
    real, intent(in) :: a(:), limit
    integer :: i
    total = 0
    do i = 1, size(a)
      total = total + a(i)
      if (a(i) > limit) exit
    end do
    total = total + 1
  end function
end module

program partial_sum_leaves_loop
  use sums
  implicit none
  integer :: i
  if (sum_until([(real(i), i = 1, 100)], 39.5) /= 821) error stop 1
  if (sum_until([(real(i), i = 1, 100)], 200.) /= 5051) error stop 2
end program
