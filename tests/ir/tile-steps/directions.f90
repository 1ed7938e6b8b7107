! An upwind statement runs backwards, and so does its wavefront. Sweeps that must run both ways are not tiled.
! RUN: %situ -O2 --verify-each --explain=all %s -o %t 2>&1 | grep tiled: | FileCheck %s
! RUN: %situ -O0 %s -o %t.plain && %t.plain > expected
! RUN: for width in 1 2 5; do SITU_WAVE_COLUMNS=$width %t | cmp - expected; done
subroutine upwind(u, v, m, n)
  integer :: u(m, n), v(m, n)
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    u(2:, 3:) = modulo(u(2:, 3:) + 3*u(:m-1, 3:) + 5*u(2:, :n-2), 1009)
    u(:, 1) = it
    v(:, :n-1) = modulo(v(:, :n-1) + u(:, 2:), 1009)
    u(m/2, n/2) = v(1, n/2 + 1)
  end do
end

subroutine both_ways(u, m, n)
  integer :: u(m, n)
  ! CHECK: [[@LINE+1]]:3: not tiled
  do it = 1, 21
    do j = 2, n
      u(:, j) = modulo(u(:, j) + 2*u(:, j - 1), 1009)
    end do
    do j = n - 1, 1, -1
      u(:, j) = modulo(u(:, j) + 3*u(:, j + 1), 1009)
    end do
  end do
end

integer :: u(7, 60), v(7, 60)
do n = 4, 60, 14
  u = reshape([(i*i, i = 1, size(u))], shape(u))
  v = 1
  call upwind(u, v, 7, n)
  print *, u, v
  call both_ways(u, 7, n)
  print *, u
end do
end
