! Statements in WORKSHARE keep their Fortran meaning:
! overlapping and reversed sections read old values, and each statement sees the one before.
! RUN: %S/on_teams %situ %s
program main
  implicit none
  integer, parameter :: n = 3000
  integer :: a(n), want(n), g(40,40), i, total
  a = [(i, i=1,n)]
  g = reshape([(i, i=1,1600)], [40,40])
  want = a
  want(2:) = want(:n-1) + want(2:)
  want(n:1:-1) = want
  want = cshift(want, 7)
  !$omp parallel workshare num_threads(3)
  a(2:) = a(:n-1) + a(2:)
  a(n:1:-1) = a
  a = cshift(a, 7)
  total = sum(a)
  g(40:1:-1, :) = transpose(g)
  !$omp end parallel workshare
  if (any(a /= want) .or. total /= sum(want)) error stop 1
  if (any(g(:,1) /= [(1601 - 40 * i, i=1,40)])) error stop 2
  print '(a)', 'ok'
end program
