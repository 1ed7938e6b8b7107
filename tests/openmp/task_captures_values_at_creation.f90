! A task copies its FIRSTPRIVATE variables, arrays too, when it is created; a local of an orphaned task is one.
! DEPEND orders sibling tasks, and TASKWAIT waits for children.
! RUN: %S/on_teams %situ %s
module m
  implicit none
contains
  recursive integer function fib(n) result(r)
    integer, value :: n
    integer :: a, b
    r = n
    if (n < 2) return
    !$omp task shared(a)
    n = n - 1
    a = fib(n)
    !$omp end task
    b = fib(n - 2)
    !$omp taskwait
    r = a + b
  end function
end module
program main
  use m
  implicit none
  integer, allocatable :: v(:)
  integer :: sums(6), chain, i, f
  chain = 0
  !$omp parallel num_threads(3)
  !$omp single
  do i = 1, 6
    v = spread(i, 1, i)
    !$omp task firstprivate(i, v) shared(sums, chain) depend(inout: chain)
    sums(i) = sum(v)
    chain = 10 * chain + i
    !$omp end task
  end do
  f = fib(12)
  !$omp end single
  !$omp end parallel
  if (any(sums /= [1, 4, 9, 16, 25, 36]) .or. chain /= 123456) error stop 1
  if (f /= 144) error stop 2
  deallocate (v)
  print '(a)', 'ok'
end program
