! An overlapping shift on assumed-shape dummies is one backward vector loop, with no temporary.
! RUN: %situ --emit=ir %s | FileCheck %s --check-prefix=IR
! RUN: %situ -O3 -march=x86-64-v3 -Werror=array-temporaries -S %s -o - | FileCheck %s --implicit-check-not=situ_alloc
! IR: array_load
! IR: array_fetch
! IR: array_update
! IR: array_merge_store
! CHECK: vaddpd {{.*}}%ymm
subroutine shift(a, b)
  real(8), intent(inout) :: a(:)
  real(8), intent(in) :: b(:)
  a(2:) = a(:size(a)-1) + b(2:)
end subroutine
