! A work array that is set up, iterated on element by element, and then read, shrinks to a column.
! RUN: %situ -O2 --print-after=fuse-elements -c %s -o %t.o | FileCheck %s

! CHECK-LABEL: func @roots_(
! CHECK-NOT:     name="x" : ref<2
! CHECK:         buffer_alloc filled contracted {{.*}} name="x" : ref<1
subroutine roots(a, steps, root)
  real, contiguous, intent(in) :: a(:,:)
  integer, intent(in) :: steps
  real, contiguous, intent(out) :: root(:,:)
  real :: x(size(a, 1), size(a, 2))
  x = a + 1
  do k = 1, steps
    x = (x + a/x)/2
  end do
  root = x*x
end

! The last statement needs every column at once.
! CHECK-LABEL: func @transposed_roots_(
! CHECK:         name="x" : ref<2
subroutine transposed_roots(a, steps, root)
  real, contiguous, intent(in) :: a(:,:)
  integer, intent(in) :: steps
  real, contiguous, intent(out) :: root(:,:)
  real :: x(size(a, 1), size(a, 2))
  x = a + 1
  do k = 1, steps
    x = (x + a/x)/2
  end do
  root = x(:, size(x, 2):1:-1)
end
