! An overlapping statement in WORKSHARE runs in chunks, in place, and gives what one thread would.
! RUN: %S/on_teams %situ %s
! RUN: SITU_PARALLEL_THRESHOLD=1 %S/on_teams %situ -fparallel %s
! RUN: %situ -fopenmp -O2 --explain=all -c %s | FileCheck %s
! CHECK: u(2:n-1, 2:n-1) =
! CHECK: parallel
program main
  implicit none
  integer, parameter :: n = 500
  integer :: u(n, n), want(n, n), i, step, total
  u = reshape([(mod(i * 7, 101), i=1,n*n)], [n, n])
  want = u
  do step = 1, 3
    want(2:n-1, 2:n-1) = (want(:n-2, 2:n-1) + want(3:, 2:n-1) + want(2:n-1, :n-2) + want(2:n-1, 3:)) / 3
    where (want > 90) want = want - 50
  end do
  !$omp parallel
  do step = 1, 3
    call relax(u, n, total)
  end do
  !$omp end parallel
  if (any(u /= want) .or. total /= sum(want)) error stop 1
end program

subroutine relax(u, n, total)
  integer :: n, u(n, n), total
  !$omp workshare
  u(2:n-1, 2:n-1) = (u(:n-2, 2:n-1) + u(3:, 2:n-1) + u(2:n-1, :n-2) + u(2:n-1, 3:)) / 3
  where (u > 90) u = u - 50
  total = sum(u)
  !$omp end workshare nowait
end subroutine
