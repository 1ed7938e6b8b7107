! The chunks of a long window start at whole vectors, and still meet at their seams.
! RUN: %situ -O2 -fparallel --explain=all %s -o %t 2>&1 | grep -q parallel
! RUN: for threads in 1 3; do SITU_PARALLEL_THRESHOLD=1 OMP_NUM_THREADS=$threads %t || exit; done
integer, allocatable :: a(:), old(:)
do n = 32700, 70000, 4111
  old = [(mod(i*37, 1009), i = 1, n)]
  a = old
  a(4:n-1) = a(:n-4) + 3*a(5:)
  do i = 1, n
    if (a(i) /= merge(old(max(i - 3, 1)) + 3*old(min(i + 1, n)), old(i), i >= 4 .and. i < n)) error stop 1
  end do
end do
end
