! F2018 8.5.16, 8.6.7 and 8.10: saved variables keep their values, and COMMON and EQUIVALENCE give several names and
! types to the same storage.
block data
  integer :: counts(3)
  real :: scale
  common /settings/ counts, scale
  data counts/2*7, 8/, scale/1.0/
end block data

integer function next()
  integer :: n = 0
  integer, allocatable, save :: history(:)
  if (.not. allocated(history)) allocate (history(0))
  n = n + 1
  history = [history, n]
  next = sum(history)
end function

subroutine as_integers()
  integer :: words(4), blank
  common /settings/ words
  common blank
  if (words(4) /= transfer(1.0, 0)) error stop 1
  words(4) = transfer(2.0, 0)
  blank = words(3)
end subroutine

recursive integer function depth(n) result(total)
  integer :: n, own(1000)
  own = n
  total = 0
  if (n > 0) total = depth(n - 1)
  total = total + own(1000)
end function

program storage_is_shared_and_saved
  implicit none
  integer :: counts(3), blank, bits, grid(2, 2), line(3), i
  integer, external :: next, depth
  real :: scale, x, parts(2)
  complex :: z
  character :: word*4, tail*2
  common /settings/ counts, scale
  common blank
  equivalence(x, bits), (z, parts), (grid(2, 1), line), (word(3:), tail)
  if (any(counts /= [7, 7, 8])) error stop 2
  call as_integers()
  if (scale /= 2 .or. blank /= 8) error stop 3
  do i = 1, 3
    if (next() /= i*(i + 1)/2) error stop 4
  end do
  z = (3, 4)
  if (parts(2) /= 4) error stop 5
  grid = reshape([1, 2, 3, 4], [2, 2])
  if (any(line /= [2, 3, 4])) error stop 6
  word = 'abcd'
  if (tail /= 'cd') error stop 7
  if (depth(4) /= 10) error stop 8
end program
