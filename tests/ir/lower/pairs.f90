! Pairs of reals stay side by side in vectors, forward and backward, and give the bits that they give unoptimised.
! RUN: %situ -O2 -march=x86-64-v3 --emit=llvm %s -o - | FileCheck %s
! RUN: %situ -O0 %s -o %t.0 && %t.0 > %t.want
! RUN: %situ -O3 -march=native -ffp-model=strict %s -o %t && %t | diff - %t.want

! CHECK-LABEL: define {{.*}} @butterflies_(
! CHECK-NOT:     <8 x double>
! CHECK:         store <4 x double>
! CHECK-NOT:     <8 x double>
! CHECK:         {{^}}}
subroutine butterflies(n, a, b, w, scale, x, y)
  real(8) :: a(n), b(n), w(n), scale(*), x(n), y(n)
  real(8) :: re, im
  do i = 2, n, 2
    k = n + 2 - i
    re = a(i - 1) - b(k - 1)
    im = a(i) + b(k)
    x(i - 1) = (a(i - 1) + b(k))*scale(1)
    x(i) = (a(i) - b(k - 1))*scale(2)
    y(k - 1) = w(i - 1)*re - w(i)*im
    y(k) = w(i - 1)*im + w(i)*re
  end do
end

! CHECK-LABEL: define {{.*}} @points_(
! CHECK-NOT:     <16 x float>
! CHECK:         store <8 x float>
subroutine points(n, p, mass, c, s)
  real :: p(2, n), mass(n), x, y
  do i = 1, n
    x = p(1, i)
    y = p(2, i)
    p(1, i) = -(c*x - s*y)/mass(i)
    p(2, i) = (s*x + c*y)/mass(i)
  end do
end

! The pairs lie too far apart to share a vector.
! CHECK-LABEL: define {{.*}} @columns_(
! CHECK:         store <2 x double>
subroutine columns(m, n, a, x)
  real(8) :: a(m, n), x(m, n)
  do j = 1, n
    x(1, j) = a(1, j) + a(4, j)
    x(2, j) = a(2, j) - a(3, j)
  end do
end

! The second of each pair reads the first.
subroutine in_turn(n, p)
  real :: p(2, n), q(2, n)
  q = p
  do i = 1, n
    p(1, i) = p(1, i)*2 + q(2, i)
    p(2, i) = p(1, i)*3 + q(1, i)
  end do
end

program main
  real(8) :: a(24), x(24), y(24)
  real :: p(24)
  a = [(1/(i + 0.5d0), i=1, 24)]
  do n = 0, 11
    x = 0; y = 0; p = real(a)
    call butterflies(2*n, a, a + 1, a*a, [3d0, 7d0], x, y)
    call points(n, p, real(a), 0.6, 0.8)
    call in_turn(n, p)
    print *, x, y, p
    call columns(4, n/2, a, x)
    print *, x
  end do
end
