! RUN: %situ -O2 --print-after=substitute -c %s -o %t.o | FileCheck %s
! RUN: %situ -O2 %s -o %t && %t

! CHECK-LABEL: func @dot_(
! CHECK-NOT:     buffer_alloc
! CHECK:         return
integer function dot(n, x, y)
  integer :: x(n), y(n), w(n)
  w = 2*x + y
  dot = 0
  do i = 1, n
    dot = dot + w(i)*y(i)
  end do
end

! The loop changes an operand before it reads the element that was made from it.
! CHECK-LABEL: func @changed_(
! CHECK:         buffer_alloc
subroutine changed(n, x)
  integer :: x(n), w(n)
  w = 2*x
  do i = 1, n - 1
    x(i + 1) = w(i)
  end do
end

! Each element is read in every trip of the outer loop.
! CHECK-LABEL: func @again_(
! CHECK:         buffer_alloc
subroutine again(n, x, y)
  integer :: x(n), y(n), w(n)
  w = 2*x + 1
  do j = 1, n
    do i = 1, j
      y(j) = y(j) + w(i)
    end do
  end do
end

program main
  integer :: x(4), y(4), dot
  x = [1, 2, 3, 4]
  y = 1
  if (dot(4, x, y) /= 24) stop 1
  call again(4, x, y)
  if (any(y /= [4, 9, 16, 25])) stop 2
  call changed(4, x)
  if (any(x /= [1, 2, 4, 6])) stop 3
end
