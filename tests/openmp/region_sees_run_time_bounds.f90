! Inside a parallel region adjustable, assumed-shape and automatic objects have the bounds and lengths
! that they had on entry to the procedure, whether they are shared or private.
! RUN: %S/on_teams %situ %s
program main
  implicit none
  integer :: v(12), n
  v = 0; n = 2
  call run(v, v(2:1), n)
  if (any(v /= [1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0])) error stop 1
  print '(a)', 'ok'
contains
  subroutine run(a, e, n)
    integer, intent(inout) :: n, a(n:2*n, -1:0)
    integer, intent(in) :: e(5:)
    integer :: work(-n:n), top(2), bad
    character(n + 1) :: s
    n = 50; bad = 0
    !$omp parallel num_threads(3) private(work, s) reduction(+:bad)
    work = 1
    s = 'abcdefg'
    if (lbound(work,1) /= -2 .or. sum(work) /= 5 .or. s /= 'abc' .or. size(e) /= 0) bad = bad + 1
    !$omp workshare
    top = ubound(a)
    a = a + 1
    !$omp end workshare
    !$omp end parallel
    if (bad /= 0 .or. any(top /= [4, 0])) error stop 2
  end subroutine
end program
