! Extension: the main program's variables are saved (F2018 8.5.16), and start as zero, as static storage does.
program main
  implicit none
  type pair
    integer :: plain, given = 3
  end type
  real :: old(5000), new(5000), sparse(100000), total
  integer :: counts(4), step, calls
  type(pair) :: pairs(2)
  old = 1
  do step = 1, 3
    new(2:4999) = old(:4998) + old(3:)
    old = new
    calls = calls + 1
    counts(step) = counts(step) + 1
  end do
  sparse(7) = 1
  total = total + sum(sparse)
  if (old(1) /= 0 .or. old(2) /= 4 .or. calls /= 3 .or. total /= 1) error stop 1
  if (any(counts /= [1, 1, 1, 0]) .or. any(pairs%plain /= 0) .or. any(pairs%given /= 3)) error stop 2
end program
