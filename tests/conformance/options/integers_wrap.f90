! With -fwrapv, overflow wraps, and no comparison may assume otherwise.
! flags: -fwrapv
integer, volatile :: largest = huge(0)
integer :: k, trips, a(-1:1) = [1, 2, 3]
k = largest
if (k + 1 > k) error stop 1
if (a(k + k + 2) /= 2) error stop 2
trips = 0
do while (k > 0)
  k = k * 2
  trips = trips + 1
end do
if (trips /= 1) error stop 3
end
