! A nested region's private copy is distinct from that of the enclosing region.
! Sequential loop indices, BLOCK variables and the temporaries of array statements are private to each thread.
! RUN: %S/on_teams %situ %s
program main
  implicit none
  integer :: top, bad, i, j, grid(200, 24)
  top = 0; bad = 0
  !$omp parallel num_threads(3) reduction(max:top) reduction(+:bad)
  top = 2
  !$omp parallel firstprivate(top)
  top = top + 50
  !$omp end parallel
  if (top /= 2) bad = bad + 1
  !$omp do schedule(static, 1)
  do j = 1, 24
    block
      integer :: order(200)
      do i = 1, 200
        order(i) = 201 - i
        grid(i,j) = i * j
      end do
      grid(:,j) = grid(order, j)
    end block
  end do
  !$omp end parallel
  if (top /= 2 .or. bad /= 0) error stop 1
  if (any(grid /= reshape([(((201 - i) * j, i=1,200), j=1,24)], [200,24]))) error stop 2
  print '(a)', 'ok'
end program
