! An inner loop over pairs uses whole cache lines, so it stays innermost.
! RUN: %situ -O2 --print-after=interchange -c %s -o %t.o | FileCheck %s

! CHECK-LABEL: func @pairs_(
! CHECK-NOT:     min
! CHECK:         return
subroutine pairs(x, w, n, m)
  real :: x(n, m), w(n)
  do k = 1, m
    do i = 2, n, 2
      x(i, k) = w(i)*x(i - 1, k)
    end do
  end do
end
