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

! Sparse rows are mostly short, and then run faster one by one.
! CHECK-LABEL: func @sparse_rows_(
! CHECK-NOT:     yield %{{[^,]+}},
subroutine sparse_rows(a, column, start, x, z, n, total)
  integer :: column(*), start(*)
  real :: a(*), x(*), z(*)
  do j = 1, n
    s = 0
    do k = start(j), start(j + 1) - 1
      s = s + a(k)*x(column(k))
    end do
    z(j) = s
    total = total/2 + s
  end do
end

! Only the sums need be independent of the trips before.
! CHECK-LABEL: func @reflect_(
! CHECK:         yield %{{[^,]+}}, %{{[^,]+}}, %{{[^,]+}}, %{{[^,]+$}}
subroutine reflect(a, m, n, j, norms)
  real :: a(m, n), norms(n)
  do k = j + 1, n
    s = 0
    do i = j, m
      s = s + a(i, j)*a(i, k)
    end do
    a(j:, k) = a(j:, k) - s*a(j:, j)
    norms(k) = norms(k - 1) + s
  end do
end

! Each sum needs the one before, or has costly terms.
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
    do i = 1, n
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
  integer, parameter :: start(*) = [1, 4, 9, 9, 30, 35, 37, 50, 45, 51, 90, 91]
  integer :: column(90)
  a = reshape([(sin(1.*i*i), i=1, 360)], shape(a))
  x = [(1./i, i=1, 30)]
  column = [(1 + mod(i*i, 30), i=1, 90)]
  do n = 0, 11
    total = 1
    want = 1
    call sparse_rows(a, column, start, x, z, n, total)
    do j = 1, n
      s = 0
      do k = start(j), start(j + 1) - 1
        s = s + a(1 + mod(k - 1, 30), 1 + (k - 1)/30)*x(column(k))
      end do
      want = want/2 + s
      if (z(j) /= s) stop 3
    end do
    if (total /= want) stop 4
  end do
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
