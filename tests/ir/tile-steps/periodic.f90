! Periodic edges in the last dimension, however they are spelt, leave a seam that runs after the wavefront.
! RUN: %situ -O2 --verify-each --explain=all %s -o %t 2>&1 | grep tiled: | FileCheck %s
! RUN: %situ -O0 %s -o %t.plain && %t.plain > expected
! RUN: for width in 1 2 5; do SITU_WAVE_COLUMNS=$width %t | cmp - expected; done
! RUN: %situ -O2 -fparallel %s -o %t && SITU_PARALLEL_THRESHOLD=1 OMP_NUM_THREADS=3 SITU_WAVE_COLUMNS=2 %t | cmp - expected
subroutine shifts_in_place(u, m, n)
  integer :: u(m, n), trace(21)
  trace = 0
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    u = modulo(cshift(u, 1, 2) + 3*cshift(u, -2, 2) + 5*cshift(u, 1, 1), 1009)
    u(2, n - it/2) = it
    trace(it) = trace(it) + u(1, min(n, 2*it))
  end do
  print *, trace
end

subroutine halo(u, m, n)
  integer :: u(m, 0:n-1)
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    u(:, 0) = u(:, n-2)
    u(:, n-1) = u(:, 1)
    u(:, 1:n-2) = modulo(u(:, :n-3) + 2*u(:, 2:), 1009)
  end do
end

subroutine fixed_columns_of_a_window(u, m, n)
  integer :: u(m, n), w(m, n)
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    w = u + it
    w(:, 1) = 3
    w(:, 5) = 7
    u(:, 2:n-1) = modulo(w(:, :n-2) + 3*w(:, 3:), 1009)
    u(:, 1) = u(:, n-1)
    u(:, n) = u(:, 2)
  end do
end

subroutine chosen_indices(start, m, n)
  integer :: start(m, n)
  integer, allocatable :: u(:, :), v(:, :), spare(:, :)
  u = start
  allocate(v, mold=u)
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    do j = 1, n
      next = j + 1
      if (next > n) next = 1
      v(:, j) = modulo(u(:, next) + 3*u(:, modulo(j - 3, n) + 1) + 5*u(:, merge(n, j - 1, j == 1)), 1009)
    end do
    call move_alloc(u, spare)
    call move_alloc(v, u)
    call move_alloc(spare, v)
  end do
  start = u
end

! These two are tiled, but the rehearsal finds periods that leave no middle, or that differ.
subroutine short_periods(u, v, m, n, period)
  integer :: u(m, n), v(m, n), period
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    do j = 1, n
      v(:, j) = modulo(u(:, j) + 3*u(:, modulo(j, period) + 1), 1009)
    end do
    u = v
  end do
  ! CHECK: [[@LINE+1]]:3: tiled
  do it = 1, 21
    do j = 1, n
      v(:, j) = modulo(u(:, j) + 3*u(:, modulo(modulo(j, n) + 1, period) + 1), 1009)
    end do
    u = v
  end do
end

! Each column needs the new one before it, so none can be left for later.
subroutine recurrence(u, m, n)
  integer :: u(m, 0:n-1)
  ! CHECK: [[@LINE+1]]:3: not tiled
  do it = 1, 21
    u(:, 0) = u(:, n-1)
    do j = 1, n - 1
      u(:, j) = modulo(u(:, j) + 2*u(:, j - 1), 1009)
    end do
  end do
end

! Many columns take the fixed side.
subroutine clamped(u, v, m, n)
  integer :: u(m, n), v(m, n)
  ! CHECK: [[@LINE+1]]:3: not tiled
  do it = 1, 21
    do j = 1, n
      v(:, j) = modulo(u(:, j) + 3*u(:, merge(1, j + 1, j >= n/2)), 1009)
    end do
    u(:, 2:) = v(:, 2:) + v(:, :n-1)
  end do
end

subroutine table(u, v, m, n, next)
  integer :: u(m, n), v(m, n), next(n)
  ! CHECK: [[@LINE+1]]:3: not tiled
  do it = 1, 21
    v = modulo(u(:, next) + 3*u, 1009)
    u = v
  end do
end

integer, allocatable :: u(:, :), v(:, :)
do m = 7, 300, 293
  do n = 12, 160, 37
    u = reshape([(modulo(7*i, 1009), i = 1, m*n)], [m, n])
    v = u
    call shifts_in_place(u, m, n)
    call halo(u, m, n)
    call fixed_columns_of_a_window(u, m, n)
    call table(u, v, m, n, [(modulo(j, n) + 1, j = 1, n)])
    call chosen_indices(u, m, n)
    call short_periods(u, v, m, n, n/3)
    call short_periods(u, v, m, n, n - 2)
    call recurrence(u, m, n)
    call clamped(u, v, m, n)
    print *, sum(u, 1), sum(u, 2)
  end do
end do
end
