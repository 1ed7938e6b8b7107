! F2018 16.9.59: any count is taken modulo the extent, also one near HUGE.
program cshift_by_huge_count
  implicit none
  integer :: a(3, 700), i
  integer(8), volatile :: far = huge(far)
  integer(8) :: count
  do count = -far, -far + 2
    a = spread([(i, i = 0, 699)], 1, 3)
    a = cshift(a, count, dim=2)
    if (any(a(2, :) /= [(modulo(i + modulo(count, 700_8), 700_8), i = 0, 699)])) error stop 1
  end do
end program
