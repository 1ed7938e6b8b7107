! The two stores of a swap meet only in the middle, with one value, so the loop is vectorised with no test of overlap.
! RUN: %situ -O3 -march=x86-64-v3 --emit=llvm %s | FileCheck %s --implicit-check-not='icmp ult ptr'
! CHECK: store <4 x double>
subroutine reverse(a, n)
  integer, intent(in) :: n
  real(8), intent(inout) :: a(n)
  a = a(n:1:-1)
end subroutine
