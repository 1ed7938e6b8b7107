! At -O3 with no -march, a procedure with loops has a version for AVX2, and a scalar one for any x86-64.
! RUN: %situ -O3 -S %s -o both.s && grep -q ymm both.s
! RUN: sed -n '/^__m_MOD_relax.plain:/,/cfi_endproc/p' both.s > plain.s && grep -q mul plain.s && not grep -E 'ymm|vfm' plain.s
! RUN: not grep mulpd plain.s
! RUN: %situ -O3 -march=x86-64 -S %s -o one.s && grep -q mulpd one.s && not grep -E 'ymm|avx2' one.s
! RUN: %situ -O2 -S %s -o one.s && not grep -E 'ymm|avx2' one.s
! RUN: %situ -O3 -ffp-model=strict %s -o strict && ./strict > wide && SITU_AVX2=0 ./strict | cmp - wide
! RUN: %situ -O0 %s -o slow && ./slow | cmp - wide
! RUN: %situ -O3 %s -o relaxed && ./relaxed && SITU_AVX2=0 ./relaxed
! Products are rounded before they are added, as in the plain version, unless -march names a processor.
! RUN: not grep -E 'vfn?m(add|sub)' both.s
! RUN: %situ -O3 -ffast-math -S %s -o fast.s && not grep -E 'vfn?m(add|sub)' fast.s
! RUN: %situ -O3 -march=x86-64-v3 -S %s -o named.s && grep -q vfmadd named.s
module m
  implicit none
contains
  subroutine relax(a, b, w)
    real(8), intent(inout) :: a(:)
    real(8), intent(in) :: b(:), w
    a = a*w + b*(1 - w) + 1d-9*sin(a)
  end subroutine
end module

program versions
  use m
  implicit none
  real(8) :: a(1001), b(1001)
  integer :: i
  a = 0
  b = [(1d0/i, i = 1, size(b))]
  do i = 1, 40
    call relax(a, b, 0.3d0)
  end do
  if (maxval(abs(a - b)) > 1d-8) error stop 1
  print '(4z17)', a, sum(a*b)
end program
