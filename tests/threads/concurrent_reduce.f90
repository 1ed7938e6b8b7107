! REDUCE lets a real sum in DO CONCURRENT run on threads, also into a dummy argument. Without it, the order stays.
! RUN: %situ -O2 -fparallel --explain=all %s -o %t 2>&1 | FileCheck %s
! RUN: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive SITU_PARALLEL_THRESHOLD=1 %t
! CHECK: parallel: do concurrent
! CHECK-NOT: parallel:
subroutine totals(a, n, total, top, in_order)
  integer :: n, i
  real(8) :: a(n), total, top, in_order
  do concurrent (i = 1:n) reduce(+: total) reduce(max: top)
    total = total + a(i)**2 - 1
    top = max(top, a(i))
  end do
  do i = 1, n
    in_order = in_order + a(i)
  end do
end subroutine
program main
  real(8) :: a(1000), total, top, in_order
  integer, volatile :: n = 1000
  a = [(i, i=1,1000)]
  total = 5; top = 0; in_order = 0
  call totals(a, n, total, top, in_order)
  if (total /= 333832505 .or. top /= 1000 .or. in_order /= 500500) error stop 1
end program
