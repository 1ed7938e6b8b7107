! After an allocatable is rebuilt from itself, later statements read and write its new storage. Here `b` lies after `a`,
! so that growing `a` moves it, and `a` has bounds that are known only at run time.
program statements_after_growth
  implicit none
  integer, allocatable :: a(:), b(:)
  integer :: i
  allocate (a(5), b(0:4))
  call fill(a, 5)
  call fill(b, 5)
  if (a(3) < a(1)) a = b
  a = [a, a]
  a(9:2:-1) = a(10:3:-1)
  if (any(a /= [1, 3, 4, 5, 1, 2, 3, 4, 5, 5])) error stop 1
  a = a(3:)
  a = a(size(a):1:-1)
  if (any(a /= [5, 5, 4, 3, 2, 1, 5, 4])) error stop 2
contains
  subroutine fill(x, n)
    integer, intent(in) :: n
    integer, intent(out) :: x(n)
    x = [(i, i = 1, n)]
  end subroutine
end program
