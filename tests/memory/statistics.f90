! -fstats counts temporaries by line. One in a loop goes to the heap once; a small one stays on the stack.
! RUN: %situ -O2 -fstats %s -o %t && %t 2>&1 | FileCheck %s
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
  end do
  ! CHECK-NEXT: statistics.f90:[[@LINE+1]]: 1 temporaries, 80 bytes (1 on the stack, 0 on the heap, 0 in reused
  a(:size(a) / 100) = a(p(:size(a) / 100))
  ! CHECK-NEXT: total: 11 temporaries, 80080 bytes
  if (any(a /= 1)) error stop
end program
