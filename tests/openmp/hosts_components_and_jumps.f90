! An internal procedure sees its host's original variables, also from a task. A private record has the original's shapes
! and its type's defaults. Threads may write to one unit, and jump within their region.
! RUN: %S/on_teams %situ %s
subroutine host(seen)
  implicit none
  integer :: seen, x, counter, list(3)
  x = 4; counter = 0; list = 0
  !$omp task
  call bump
  !$omp end task
  !$omp taskwait
  if (counter /= 1 .or. any(list /= 2)) error stop 1
  !$omp parallel private(x) reduction(max: seen)
  x = 9
  seen = max(seen, get() + x)
  !$omp end parallel
contains
  subroutine bump
    counter = counter + 1
    list = list + 2
  end subroutine
  integer function get()
    get = x
  end function
end subroutine
program main
  implicit none
  type leaf
    integer :: mark = 3
    real, allocatable :: v(:)
  end type
  type tree
    integer :: n = 7
    type(leaf), allocatable :: leaves(:)
  end type
  type(tree) :: t
  integer :: seen, i, j, unit, total
  character(8) :: word
  seen = 0
  !$omp parallel
  !$omp single
  call host(seen)
  !$omp end single
  !$omp end parallel
  if (seen /= 13) error stop 2
  t = tree(1, [leaf(0, [1, 2]), leaf(0, null())])
  !$omp parallel private(t)
  if (t%n /= 7 .or. any(t%leaves%mark /= 3) .or. size(t%leaves(1)%v) /= 2 .or. allocated(t%leaves(2)%v)) error stop 3
  t%leaves(1)%v = 0
  !$omp end parallel
  if (any(t%leaves(1)%v /= [1, 2])) error stop 4

  open (newunit=unit, status='scratch')
  !$omp parallel do private(word, j) schedule(dynamic)
  do i = 1, 200
    j = 0
10  j = j + 1
    if (j < i) go to 10
    if (i > 0) then
      j = -j
      write (word, '(i0)') abs(j)
    end if
    write (unit, *) word, -i
  end do
  rewind (unit)
  total = 0
  do i = 1, 200
    read (unit, *) j, seen
    if (j /= -seen) error stop 5
    total = total + j
  end do
  if (total /= 20100) error stop 6
end program
