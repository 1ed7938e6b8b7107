! RUN: %situ -O2 --print-after=jam -c %s -o %t.o | FileCheck %s
! RUN: %situ -O2 -ffp-model=strict %s -o %t && %t

! CHECK-LABEL: func @columns_(
! CHECK:         yield %{{[^,]+}}, %{{[^,]+}}, %{{[^,]+}}, %{{[^,]+$}}
subroutine columns(a, x, z, n, first, last)
  integer :: n, first, last
  real :: a(n, *), x(n), z(*)
  do j = first, last
    s = z(j)
    do i = 1, n
      s = s - x(i)*a(i, j)
    end do
    z(j) = 2*s
  end do
end

! Each sum needs the one before, has a range of its own, or has costly terms.
! CHECK-LABEL: func @left_alone_(
! CHECK-NOT:     yield %{{[^,]+}},
! CHECK:         return
subroutine left_alone(a, x, z, n)
  integer :: n
  real :: a(n, n), x(n), z(n)
  do j = 1, n
    s = 0
    do i = 1, n
      s = s + z(i)*a(i, j)
    end do
    z(j) = s
  end do
  do j = 1, n
    s = 0
    do i = 1, j
      s = s + x(i)*a(i, j)
    end do
    z(j) = s
  end do
  do j = 1, n
    s = 0
    do i = 1, n
      s = s + x(i)/a(i, j)
    end do
    z(j) = s
  end do
end

program main
  real :: a(30, 12), x(30), z(12)
  real, volatile :: s
  a = reshape([(sin(1.*i*i), i=1, 360)], shape(a))
  x = [(1./i, i=1, 30)]
  do last = -5, 12
    z = 1
    call columns(a, x, z, 30, 2, last)
    do j = 1, 12
      s = 1
      do i = 1, 30
        s = s - x(i)*a(i, j)
      end do
      if (z(j) /= merge(2*s, 1., j >= 2 .and. j <= last)) error stop 1
    end do
  end do
end
