! TASKLOOP, TASKGROUP and CANCEL; TARGET runs on the host, where a scalar that is not mapped is FIRSTPRIVATE.
! RUN: OMP_CANCELLATION=true %S/on_teams %situ %s
program main
  use omp_lib
  implicit none
  integer :: hits(7, 9), i, j, last, scalar, mapped, found, reached
  character(3) :: word, words(4)
  hits = 0; scalar = 1; mapped = 1; found = 0; reached = 0
  !$omp parallel private(word)
  !$omp master
  !$omp taskloop collapse(2) grainsize(4) lastprivate(last)
  do j = 1, 9
    do i = 1, 7
      hits(i, j) = hits(i, j) + 1
      last = i * j
    end do
  end do
  !$omp taskgroup
  do i = 1, 4
    write (word, '(i3)') i
    !$omp task final(i > 2) priority(i) untied
    !$omp task
    words(i) = word
    !$omp end task
    !$omp end task
  end do
  !$omp end taskgroup
  if (any(words /= ['  1', '  2', '  3', '  4'])) error stop 1
  !$omp end master
  !$omp end parallel
  if (any(hits /= 1) .or. last /= 63) error stop 2

  !$omp target data map(hits(:, 1:2))
  !$omp target map(tofrom: mapped)
  scalar = 2; mapped = 2; hits(1, 1) = 5
  !$omp end target
  !$omp target update from(hits)
  !$omp target teams distribute parallel do simd reduction(+: mapped) thread_limit(2)
  do i = 1, 10
    mapped = mapped + i
  end do
  !$omp end target data
  if (scalar /= 1 .or. mapped /= 57 .or. hits(1, 1) /= 5) error stop 3

  !$omp parallel
  !$omp do schedule(dynamic)
  do i = 1, 1000
    if (i == 5) found = i
    !$omp cancel do if (i == 5)
    if (i == 5) error stop 4
  end do
  !$omp cancel parallel if (omp_get_thread_num() == 0)
  !$omp barrier
  reached = 1
  !$omp end parallel
  if (found /= 5 .or. reached /= 0) error stop 5
end program
