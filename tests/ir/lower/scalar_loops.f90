! Loops that vectors would slow down stay scalar, and AMD's processors get no gather instructions.
! RUN: %situ -O3 -march=znver4 -S %s -o - | FileCheck %s
! RUN: %situ -O3 -march=skylake-avx512 -S %s -o - | grep vgather

! CHECK-LABEL: ordered_sum_:
! CHECK-NOT: {{vfmadd|vmulpd}}
! CHECK: vaddsd
! CHECK-NOT: {{vfmadd|vmulpd}}
subroutine ordered_sum(a, b, n, s)
  real(8) :: a(n), b(n), s
  s = 0
  do i = 1, n
    s = s + a(i)*b(i)
  end do
end

! CHECK-LABEL: costly_terms_:
! CHECK: vsqrtpd
subroutine costly_terms(a, n, s)
  real(8) :: a(n), s
  s = 0
  do i = 1, n
    s = s + sqrt(a(i))
  end do
end

! CHECK-LABEL: looked_up_:
! CHECK-NOT: vgather
! CHECK: vdivpd
! CHECK-NOT: vgather
subroutine looked_up(a, b, k, n)
  real(8) :: a(n), b(n)
  integer :: k(n)
  a = a/b(k)
end

! CHECK-LABEL: rows_:
! CHECK-NOT: {{ymm|zmm}}
subroutine rows(a, b, m, n)
  real(8) :: a(m, n), b(m, n)
  do j = 1, n
    a(1, j) = b(3, j)*b(5, j)
    a(3, j) = b(7, j)*b(9, j)
    a(5, j) = b(11, j)*b(13, j)
  end do
end
