! A pointee is wherever its pointer points at each reference. %VAL passes a value, and %REF an address with no length.
! flags: -fcray-pointer
module views
  real :: cell
  pointer (at, cell)
end module
program main
  use views
  real :: a(6) = 0, row(*), pair(2)
  pointer (p, row), (q, pair), (r, action)
  external action, fill
  p = loc(a(2))
  row(1:2) = [1, 2]
  p = p + 8
  row(1) = 3
  at = loc(a)
  cell = 9
  if (any(a /= [9, 1, 2, 3, 0, 0])) error stop 1
  q = loc(a(2))
  a(3:4) = pair
  call inner
  call columns(loc(a), 2)
  if (any(a /= [9, -1, 1, 2, 0, 5])) error stop 2
  call fill(%val(loc(a(5))), %ref('x'), 'abc')
  if (a(5) /= 3 + ichar('x')) error stop 3
  r = loc(fill)
  call action(a(1), 1_1, 'ab')
  if (a(1) /= 3) error stop 4
contains
  subroutine inner
    pair(1) = -1
  end subroutine
  subroutine columns(address, n)
    value :: n
    pointer (address, m(n, *))
    real :: m
    n = 1
    m(2, 3) = 5
  end subroutine
end program
subroutine fill(x, code, text)
  integer(1) :: code
  character(*) :: text
  x = len(text) + code
end subroutine
