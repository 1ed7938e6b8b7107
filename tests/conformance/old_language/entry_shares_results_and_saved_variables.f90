! The results of a function's entries are associated, and all entries see the same saved variables.
module counters
contains
  function up(k) result(r)
    integer :: r, down, total = 0, w(n)
    intent(in) :: k, n
    total = total + k
    r = total
    return
  entry down(n)
    w = 1
    total = total - sum(w)
    r = total
  end function
  subroutine choose(k, *, *)
    return k
  end subroutine
end module
program main
  use counters
  character(3) :: word, other
  integer :: bits
  if (up(5) /= 5) error stop 1
  if (down(2) /= 3) error stop 2
  if (up(1) /= 4) error stop 3
  if (one() /= 1.0 .or. bits() /= transfer(1.0, 0)) error stop 4
  if (word() // other('z') /= 'abczzz') error stop 5
  call choose(2, *1, *2)
1 error stop 6
2 call store(7)
  call fetch(k)
  if (k /= 8) error stop 7
end program
real function one()
  integer :: bits
entry bits()
  one = 1
end function
character(3) function word()
  character :: other*3, c*(*)
  word = 'abc'
  return
entry other(c)
  word = repeat(c, 3)
end function
subroutine store(new)
  integer :: kept(2), second
  equivalence (kept(2), second)
  save
  second = new + calls()
  return
entry fetch(k)
  k = kept(2) + calls()
contains
  integer function calls()
    integer :: n = 0
    calls = n
    n = n + 1
  end function
end subroutine
