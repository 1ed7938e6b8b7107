! F2018 11.1.7.5: LOCAL and LOCAL_INIT give each iteration a variable of its own, with the bounds of the one outside.
program do_concurrent_locality
  implicit none
  integer :: i, scratch, start, results(3), work(0:1)
  scratch = -1
  start = 10
  work = [1, 2]
  do concurrent (i = 1:3) local(scratch) local_init(start, work) shared(results)
    scratch = 2 * i
    start = start + scratch
    work(0) = work(0) + work(1)
    results(i) = start + work(0)
  end do
  if (any(results /= [15, 17, 19])) error stop 1
  if (scratch /= -1 .or. start /= 10 .or. any(work /= [1, 2])) error stop 2
end program
