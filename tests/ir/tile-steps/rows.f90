! A loop over the rows of a grid is no time loop, although its work arrays are swept again and again.
! RUN: %situ -O2 -fno-fuse --print-after=tile-steps -c %s -o %t.o | FileCheck %s
! CHECK-NOT: tiled
subroutine residual(m, n, u, r, sums)
  real :: u(m, n), r(m, n), sums(m)
  do j = 2, n - 1
    do i = 1, m
      sums(i) = u(i, j - 1) + u(i, j + 1)
    end do
    do i = 2, m - 1
      r(i, j) = sums(i - 1) + sums(i + 1) - 4*u(i, j)
    end do
  end do
end

! Nor is one over the columns of a matrix that is stored as a vector.
subroutine flat(m, n, u)
  real :: u(m*n)
  do j = n, 2, -1
    do i = 1, m
      u(m*(j - 1) + i) = u(m*(j - 1) + i) + 3*u(m*(j - 2) + i)
    end do
  end do
end
