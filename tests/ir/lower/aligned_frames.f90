! A frame is aligned for the vectors that calls of elementary functions spill. Other functions keep their register.
! RUN: %situ -O3 -march=x86-64-v3 -S %s -o - | FileCheck %s

! CHECK-LABEL: spills_:
! CHECK: andq $-64, %rsp
subroutine spills(a, b, n)
  real(8) :: a(n), b(n)
  a = a*exp(b) + b
end

! CHECK-LABEL: plain_:
! CHECK-NOT: andq {{.*}}%rsp
subroutine plain(a, b, n)
  real(8) :: a(n), b(n)
  a = a*b + b
end
