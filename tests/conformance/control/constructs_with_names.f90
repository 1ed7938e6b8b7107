! F2018 11.1.3, 11.1.4 and 11.1.7.5: an associate name is its selector or that expression's value, a BLOCK's variables
! are new at each entry, and iterations of DO CONCURRENT may share a variable that each defines first.
program constructs_with_names
  implicit none
  integer :: a(-1:4), grid(3, 4), i, j, n, work(2)
  character(5) :: s
  a = [1, 2, 3, 4, 5, 6]
  n = 2
  s = 'ab'
  associate (whole => a, part => a(0:4:2), one => a(n), old => n + 1, copy => (a), word => trim(s))
    n = 0
    s = 'xyz'
    one = 40
    part(1) = 20
    if (lbound(whole, 1) /= -1 .or. lbound(part, 1) /= 1) error stop 1
    if (old /= 3 .or. any(copy /= [1, 2, 3, 4, 5, 6]) .or. len(word) /= 2) error stop 2
  end associate
  if (any(a /= [1, 20, 3, 40, 5, 6])) error stop 3

  do i = 1, 4
    block
      integer :: automatic(i)
      integer, allocatable :: fresh(:)
      if (allocated(fresh) .or. size(automatic) /= i) error stop 4
      allocate (fresh(i))
      if (i == 1) cycle
      if (i == 2) go to 10
      if (i == 4) exit
    end block
10  continue
  end do

  i = 77
  grid = 0
  do concurrent(i=1:3, j=4:1:-1, i /= j)
    grid(i, j) = 10*i + j
  end do
  if (i /= 77 .or. grid(2, 2) /= 0 .or. grid(3, 4) /= 34 .or. sum(grid) /= 204) error stop 5
  do concurrent(i=-1:4)
    work(1) = i
    work(2) = 2*work(1)
    a(i) = sum(work)
  end do
  if (any(a /= [-3, 0, 3, 6, 9, 12])) error stop 6
end program
