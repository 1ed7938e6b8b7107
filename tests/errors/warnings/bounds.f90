! flags: -Wall -Werror=do-subscript
subroutine bounds(c, b, n)
  real :: c(5), b(0:9, 3)
  integer :: i, n
  do i = 1, 3
    c(2*i) = 0 ! error: when 'i' is 3, this subscript is outside the bounds 1:5
  end do
  do i = 1, 5
    c(5 - i) = 0 ! error: when 'i' is 5
    c(6 - i) = 0
  end do
  do concurrent (i = 1:6)
    c(i) = 1 ! error: when 'i' is 6
  end do
  do concurrent (i = 1:6, i < n)
    c(i) = 1
  end do
  forall (i = 1:5) c(i) = b(i + 5, 1) ! error: outside the bounds 0:9
  print *, (c(i), i = 1, 6) ! error: when 'i' is 6
  read (*, *, end=1) (c(i), i = 1, 6)
1 c(2:6) = 0 ! warning: subscript 6 is outside the bounds 1:5 [-Warray-bounds]
  c(1:6:2) = 0
  c(7:6) = 0
  do i = 5, 1 ! warning: this loop never runs
  end do
  do i = 2, 1
  end do
end
