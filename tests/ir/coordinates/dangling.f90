! A pointer keeps its bounds when its target is freed, so only a nest that is sure to read it may copy it first.
! RUN: %situ -O2 --print-after=coordinates -c %s -o %t.o | FileCheck %s
! RUN: %situ -O2 %s -o %t && valgrind -q --error-exitcode=1 %t

! CHECK-LABEL: func @under_a_test_(
! CHECK-NOT:     buffer_alloc contracted
! CHECK:         return
subroutine under_a_test(n, chosen, s)
  logical :: chosen(n)
  real :: s(n)
  real, pointer :: x(:, :), owner(:, :)
  allocate (owner(3, n), source=1.)
  x => owner
  if (.not. any(chosen)) deallocate (owner)
  do i = 1, n
    if (chosen(i)) then
      do j = 1, n
        s(j) = s(j) + x(1, j)*x(2, j)*i
      end do
    end if
  end do
  if (associated(owner)) deallocate (owner)
end

! CHECK-LABEL: func @in_a_band_(
! CHECK:         buffer_alloc contracted
subroutine in_a_band(n, width, s)
  integer :: width
  real :: s(n)
  real, pointer :: x(:, :), owner(:, :)
  allocate (owner(3, n), source=1.)
  x => owner
  if (width == 0) deallocate (owner)
  do i = 1, n
    do j = i + 1, min(n, i + width)
      s(j) = s(j) + x(1, j)*x(2, j)*i
    end do
  end do
  if (associated(owner)) deallocate (owner)
end

program main
  real :: s(100)
  integer, volatile :: n = 100, width
  s = 0
  do width = 0, 1
    call under_a_test(n, spread(width == 1, 1, n), s)
    call in_a_band(n, width, s)
  end do
  if (any(s /= [(5049 + j, j=1, 100)])) error stop 1
end
