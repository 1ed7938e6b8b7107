! Loops whose iterations depend on each other, or whose results would change, stay serial.
! RUN: %situ -O2 -fparallel --print-after=parallelize -c %s -o %t.o | FileCheck %s --implicit-check-not='call @situ_run_chunks'
! RUN: %situ -O2 -fparallel -ffp-model=strict --print-after=parallelize -c %s -o %t.o | not grep situ_run_chunks

! Only this one may be regrouped, and not under strict arithmetic.
! CHECK-LABEL: func @intrinsic_sum_(
! CHECK: call @situ_run_chunks
subroutine intrinsic_sum(a, n, s)
  real a(n)
  s = sum(a)
end

! CHECK-LABEL: func @written_sum_(
subroutine written_sum(a, n, total)
  real a(n)
  s = 0
  do i = 1, n
    s = s + a(i)
  end do
  total = s
end

subroutine recurrence(a, n)
  real a(n)
  do i = 2, n
    a(i) = a(i - 1) + 1
  end do
end

subroutine shift(a, n)
  real a(n)
  a(2:n) = a(1:n-1)
end

subroutine histogram(counts, k, n)
  integer counts(*), k(n)
  do i = 1, n
    counts(k(i)) = counts(k(i)) + 1
  end do
end

subroutine running_total(k, n)
  integer k(n)
  m = 0
  do i = 1, n
    m = m + k(i)
    k(i) = m
  end do
end

subroutine two_operations(k, n, last)
  integer k(n)
  m = 0
  do i = 1, n
    m = max(m + k(i), 0)
  end do
  last = m
end

subroutine restarts(k, n, last)
  integer k(n)
  m = 0
  do i = 1, n
    m = m + k(i)
    if (k(i) == 0) m = 0
  end do
  last = m
end

subroutine overlapping_pointers(p, q)
  real, pointer :: p(:), q(:)
  do i = 1, size(p)
    p(i) = q(i)
  end do
end

subroutine early_exit(a, n)
  real a(n)
  do i = 1, n
    if (a(i) < 0) exit
    a(i) = 1
  end do
end

subroutine side_effects(a, n)
  real a(n)
  do i = 1, n
    print *, a(i), i
  end do
  do i = 1, n
    call unknown(a(i))
  end do
end

subroutine small(a)
  real a(100)
  a = 2*a
end
