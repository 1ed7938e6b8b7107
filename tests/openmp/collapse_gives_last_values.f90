! COLLAPSE runs each iteration once whatever the steps, and LASTPRIVATE gives the indices the values
! that they would have after the loops. A variable may be both FIRSTPRIVATE and LASTPRIVATE.
! RUN: %S/on_teams %situ %s
program main
  implicit none
  integer :: hits(10, -3:3), i, j, last, step, both(2)
  hits = 0; step = -3; both = [4, 0]
  !$omp parallel do num_threads(3) collapse(2) schedule(dynamic, 2) &
  !$omp& lastprivate(i, j, last, both) firstprivate(both)
  do i = 10, 2, step
    do j = -3, 2, 2
      hits(i,j) = hits(i,j) + both(1)
      last = 100 * i + j
      both(2) = j
    end do
  end do
  if (any(hits(10:4:-3, -3:1:2) /= 4) .or. sum(hits) /= 36) error stop 1
  if (i /= 1 .or. j /= 3 .or. last /= 401 .or. any(both /= [4, 1])) error stop 2
  print '(a)', 'ok'
end program
