! RUN: %situ -O2 --print-after=column-strips -c %s -o %t.o | FileCheck %s
! RUN: %situ -O0 %s -o %t.0 && %t.0 > %t.want
! RUN: %situ -O2 -ffp-model=strict %s -o %t && %t | diff - %t.want

! CHECK-LABEL: func @solve_(
! CHECK:         do independent
! CHECK:           buffer_alloc {{.*}} name="upper"
subroutine solve(n, levels, d, x)
  real :: d(n, levels), x(n, levels)
  real, allocatable :: upper(:, :)
  allocate (upper(n, levels))
  upper(:, 1) = 1/d(:, 1)
  do l = 2, levels
    upper(:, l) = 1/(d(:, l) - upper(:, l - 1))
    x(:, l) = (x(:, l) + x(:, l - 1))*upper(:, l)
  end do
  do l = levels - 1, 1, -1
    x(:, l) = x(:, l) + upper(:, l)*x(:, l + 1)
  end do
end

! In three dimensions a strip is a few planes.
! CHECK-LABEL: func @planes_(
! CHECK:         select
! CHECK:         do independent
! CHECK:           min
subroutine planes(m, n, levels, x)
  real :: x(m, 0:n, levels)
  do l = 2, levels
    do j = 1, n
      do i = 2, m
        x(i, j, l) = x(i, j, l)/2 + x(i - 1, j, l - 1)/3
      end do
    end do
  end do
  do l = levels - 1, 1, -1
    do j = 1, n
      x(:, j, l) = x(:, j, l) - x(:, j, l + 1)/5
    end do
  end do
end

! The second sweep reads the next column, or a sum over all the columns.
! CHECK-LABEL: func @neighbours_(
! CHECK-NOT:     select
! CHECK:         return
subroutine neighbours(n, levels, x, y)
  real :: x(n + 1, levels), y(n, levels)
  do l = 2, levels
    x(:n, l) = x(:n, l)/2 + x(:n, l - 1)/2
  end do
  do l = levels - 1, 1, -1
    y(:, l) = y(:, l + 1)/2 + x(2:, l)
  end do
  do l = 2, levels
    y(:, l) = y(:, l) + sum(y(:, l - 1))/1e9
  end do
end

! A loop that only repeats a statement is no sweep.
! CHECK-LABEL: func @repeated_(
! CHECK-NOT:     select
! CHECK:         return
subroutine repeated(n, levels, x)
  real :: x(n, levels)
  x = 0
  do k = 1, 100
    x = x*x + 0.1
  end do
end

program main
  real, allocatable :: d(:, :), x(:, :)
  do k = 0, 2
    n = k*(k*20011 - 20000)
    d = reshape([(3 + mod(i, 11)/7., i=1, 12*(n + 1))], [n + 1, 12])
    x = 1/d
    call solve(n, 12, d, x)
    call planes(10, n/10 - 1, 12, x)
    print *, sum(int(transfer(x, [0]), 8))
  end do
end
