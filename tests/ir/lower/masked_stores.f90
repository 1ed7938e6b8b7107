! Where a masked store is slow, plain stores take its place.
! RUN: %situ -O2 -march=znver3 --emit=llvm %s -o - | FileCheck %s
! RUN: %situ -O2 -march=skylake --emit=llvm %s -o - | FileCheck %s --check-prefix=FAST
! RUN: %situ -O2 -g -march=native %s -o %t && %t

! CHECK-LABEL: define {{.*}} @copy_positive_(
! CHECK:         switch i4
! CHECK-NOT:     call {{.*}}@llvm.masked.store
! FAST-NOT:      switch i4
subroutine copy_positive(n, from, to)
  real(8) :: from(*), to(*)
  do i = 1, n
    if (from(i) > 0) to(i) = from(i)
  end do
end

program main
  real(8) :: from(200), to(200)
  from = [(i, i=1, 70), (-i, i=1, 70), (mod(i*i, 7) - 2, i=1, 60)]
  to = -1
  call copy_positive(200, from, to)
  if (any(to /= merge(from, -1d0, from > 0))) stop 1
end
