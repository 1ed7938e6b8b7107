! RUN: %situ -O2 --print-after=coordinates -c %s -o %t.o | FileCheck %s
! RUN: %situ -O0 %s -o %t.0 && %t.0 > %t.want
! RUN: %situ -O2 -ffp-model=strict %s -o %t && %t | diff - %t.want

! Two coordinates are read, and two are written, which keep their first values too.
! CHECK-LABEL:   func @forces_(
! CHECK-COUNT-6:   buffer_alloc contracted
! CHECK-NOT:       buffer_alloc
subroutine forces(n, first, last, x, f)
  integer :: first
  real :: x(2, n), f(3, n), dx, dy
  do i = first, last
    do j = i + 1, last
      dx = x(1, j) - x(1, i)
      dy = x(2, j) - x(2, i)
      f(1, i) = f(1, i) + dx*dy
      f(1, j) = f(1, j) - dx
      f(3, j) = f(3, j) - dy
    end do
  end do
end

! CHECK-LABEL:   func @records_(
! CHECK-COUNT-2:   buffer_alloc contracted
subroutine records(n, p, nearest)
  type point
    sequence
    real :: x, y
  end type
  type(point) :: p(n)
  real :: nearest(n)
  do i = 1, n
    nearest(i) = minval((p(:i - 1)%x - p(i)%x)**2 + (p(:i - 1)%y - p(i)%y)**2)
  end do
end

! A row is chosen at run time; the end of an array is not known; each point is visited once.
! CHECK-LABEL: func @left_alone_(
! CHECK-NOT:     buffer_alloc
! CHECK:         return
subroutine left_alone(n, k, x, y, z, s)
  real :: x(2, n), y(2, *), z(2, n*n), s(n)
  do i = 1, n
    s(i) = sum(x(1, :)*x(2, :))
    x(k, i) = 0
  end do
  do i = 1, n
    s(i) = sum(y(1, :i)*y(2, :i))
  end do
  do i = 1, n
    s(i) = sum(z(1, n*(i - 1) + 1:n*i)*z(2, n*(i - 1) + 1:n*i))
  end do
end

program main
  type point
    sequence
    real :: x, y
  end type
  real :: x(2, 80), f(3, 80), nearest(80)
  x = reshape([(mod(i*i, 101)/7., i=1, 160)], shape(x))
  f = 1
  call forces(80, 3, 70, x, f)
  call forces(1, 1, 80, x, f)
  call forces(80, 5, 2, x, f)
  call records(80, [(point(x(1, i), x(2, i)), i=1, 80)], nearest)
  print *, f, nearest
end
