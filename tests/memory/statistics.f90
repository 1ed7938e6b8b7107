! -fstats counts temporaries by line. One in a loop goes to the heap once; a small one stays on the stack.
! RUN: %situ -O2 -fstats %s -o %t && %t 2>&1 | FileCheck %s
! With SITU_STATS, processes that run at once add up, until the file is removed.
! RUN: export SITU_STATS=sum.txt && { %t & %t & %t; wait; } && grep 'total: 33 temporaries, 240240 bytes' sum.txt
! RUN: rm sum.txt && %t && grep 'total: 11 temporaries' sum.txt
! RUN: SITU_STATS=sum.json %t && python3 -m json.tool sum.json | grep -A2 '"count"' | xargs | \
! RUN:   grep 'count: 10, bytes: 80000, percent: 99.9'
! RUN: SITU_STATS=missing/sum %t 2>&1 | grep 'cannot write the profile'
program statistics
  implicit none
  real(8), allocatable :: a(:)
  integer, allocatable :: p(:)
  integer :: step
  allocate (a(1000 + command_argument_count()), source=1d0)
  allocate (p(size(a)), source=1)
  do step = 1, 10
    ! CHECK: statistics.f90:[[@LINE+1]]: 10 temporaries, 80000 bytes (0 on the stack, 1 on the heap, 9 in reused
    a = a(p)
    ! CHECK-NEXT: 99.9%: {{.*}}may be overwritten
  end do
  ! CHECK-NEXT: statistics.f90:[[@LINE+1]]: 1 temporaries, 80 bytes (1 on the stack, 0 on the heap, 0 in reused
  a(:size(a) / 100) = a(p(:size(a) / 100))
  ! CHECK-NEXT: 0.1%:
  ! CHECK-NEXT: total: 11 temporaries, 80080 bytes
  if (any(a /= 1)) error stop
end program
