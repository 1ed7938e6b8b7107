! A loop with an elementary function takes the widest vectors that the processor prefers.
! RUN: %situ -O3 -march=znver4 -S %s -o - | grep _ZGVeN8v_situ_exp
! RUN: %situ -O3 -march=znver4 -S %s -o - | grep _ZGVeN16vv_situ_powf
! RUN: %situ -O3 -march=skylake-avx512 -S %s -o %t.s && grep _ZGVdN4v_situ_exp %t.s && not grep _ZGVe %t.s
subroutine decay(a, b, n)
  real(8) :: a(n)
  real :: b(n)
  a(2:) = exp(-a(2:))
  b = b**0.3
end
