! With -g, a failed check is followed by the calls that led to it.
! RUN: %situ -g -fcheck=bounds %s -o %t && not %t 2>&1 | FileCheck %s
subroutine store(a, i)
  real :: a(3)
  ! CHECK: backtrace.f90:[[@LINE+2]]:{{.*}} error:
  ! CHECK: at {{.*}}backtrace.f90:[[@LINE+1]]
  a(i) = 0
end subroutine

real :: a(3)
! CHECK: at {{.*}}backtrace.f90:[[@LINE+1]]
call store(a, 4)
end
