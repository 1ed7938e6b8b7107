! Every schedule runs each iteration once, ORDERED keeps their order, and the last one gives LASTPRIVATE its value.
! RUN: %S/on_teams %situ %s
program main
  use omp_lib
  implicit none
  integer :: hits(-20:20), order(50), cube(3, 4, 5), wave(0:12, 0:12), want(0:12, 0:12), i, j, k, n, last, step
  integer(1) :: small
  integer(8) :: wide, count
  hits = 0; n = 0; cube = 0; count = 0; step = 10
  call omp_set_schedule(omp_sched_guided, 3)
  !$omp parallel
  !$omp do schedule(static, 3)
  do i = -20, 20
    hits(i) = hits(i) + 1
  end do
  !$omp do schedule(nonmonotonic: dynamic) lastprivate(last)
  do i = 20, -20, -1
    if (mod(i, 2) /= 0) cycle
    hits(i) = hits(i) + 10
    last = i
  end do
  !$omp do schedule(runtime)
  do 10 i = -20, 20, 7
    if (i == 1) go to 10
    hits(i) = hits(i) + 100
10 continue
  !$omp end do nowait
  !$omp do schedule(guided, 2) ordered
  do i = 1, 50
    !$omp ordered
    n = n + 1
    order(n) = i
    !$omp end ordered
  end do
  !$omp do collapse(3) linear(step: 2)
  do k = 1, 5
    do j = 4, 1, -1
      do i = 1, 3
        cube(i, j, k) = step
        step = step + 2
      end do
    end do
  end do
  !$omp do reduction(+: count)
  do small = -127, 126
    count = count + 1
  end do
  !$omp do reduction(+: count) schedule(dynamic)
  do wide = -huge(wide), huge(wide) - 2_8**62, 2_8**62
    count = count + 1000
  end do
  !$omp do lastprivate(last)
  do i = 1, 0
    last = 0
  end do
  !$omp end parallel
  if (sum(hits) /= 41 + 210 + 500 .or. hits(-20) /= 111 .or. hits(1) /= 1 .or. last /= -20) error stop 1
  if (any(order /= [(i, i=1,50)]) .or. count /= 3254) error stop 2
  if (any(cube(:, 4:1:-1, :) /= reshape([(10 + 2 * i, i=0,59)], [3, 4, 5])) .or. step /= 130) error stop 3

  wave = 1; want = 1
  !$omp parallel do ordered(2) schedule(static, 1)
  do j = 1, 12
    do i = 1, 12
      !$omp ordered depend(sink: j - 1, i) depend(sink: j, i - 1)
      wave(i, j) = wave(i - 1, j) + wave(i, j - 1)
      !$omp ordered depend(source)
    end do
  end do
  do j = 1, 12
    do i = 1, 12
      want(i, j) = want(i - 1, j) + want(i, j - 1)
    end do
  end do
  if (any(wave /= want)) error stop 4

  !$omp parallel sections lastprivate(last) reduction(+: n)
  n = n + 1
  last = 1
  !$omp section
  !$omp parallel sections reduction(+: n)
  !$omp section
  n = n + 10
  !$omp section
  n = n + 100
  !$omp end parallel sections
  !$omp section
  last = 3
  !$omp end parallel sections
  if (n /= 161 .or. last /= 3) error stop 5
end program
