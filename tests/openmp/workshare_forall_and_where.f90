! FORALL and WHERE in WORKSHARE are done once by the team, not once by each thread,
! with masks and right sides complete before any store.
! RUN: %S/on_teams %situ %s
program main
  implicit none
  integer :: a(30,30), want(30,30), i, round
  do round = 1, 20
    a = reshape([(i, i=1,900)], [30,30])
    want = a
    forall (i=1:30)
      where (mod(want(i,:), 7) < 3) want(i,:) = want(:,i) * 2 + want(i,:)
    end forall
    where (want > cshift(want, 1))
      want = want + 1
    elsewhere
      want = -want(30:1:-1, :)
    end where
    !$omp parallel num_threads(3)
    !$omp workshare
    forall (i=1:30)
      where (mod(a(i,:), 7) < 3) a(i,:) = a(:,i) * 2 + a(i,:)
    end forall
    where (a > cshift(a, 1))
      a = a + 1
    elsewhere
      a = -a(30:1:-1, :)
    end where
    !$omp end workshare
    !$omp end parallel
    if (any(a /= want)) error stop 1
  end do
  print '(a)', 'ok'
end program
