! A window is cut into chunks, each with rows of its own, and seams that run afterwards on saved rows.
! RUN: %situ -O2 -fparallel --print-after=fuse -c %s -o %t.o | FileCheck %s
! RUN: %situ -O2 --print-after=fuse -c %s -o %t.o | not grep chunk

! CHECK-LABEL: func @stencil_(
! CHECK:         [[COUNT:%[0-9]+]] = call @situ_chunk_count
! CHECK:         do {{.*}}chunks %{{[0-9]+}} = 0 < [[COUNT]]
! CHECK:           buffer_alloc temporary contracted
! CHECK:           do sliding
! CHECK:         do {{.*}}chunks %{{[0-9]+}} = 1 < [[COUNT]]
subroutine stencil(u, n, m)
  real u(n, m)
  u(:, 2:m-1) = u(:, 1:m-2) + u(:, 3:m)
end

! A loop that must run in order keeps the whole window serial.
! CHECK-LABEL: func @recurrence_(
! CHECK-NOT:     call @situ_chunk_count
! CHECK:         do sliding
! CHECK-NOT:     call @situ_chunk_count
subroutine recurrence(u, v, n, m)
  real u(n, m), v(n, m), w(n, m)
  w = exp(v)
  do j = 2, m
    u(:, j) = u(:, j-1) + w(:, j) + w(:, j-1)
  end do
end
