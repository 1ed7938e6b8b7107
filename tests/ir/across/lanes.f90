! Each of these loops runs in lanes, and gives the bits that it gives unoptimised, at every number of trips.
! RUN: %situ -O2 --print-after=across -c %s -o %t.o | FileCheck %s
! RUN: %situ -O0 %s -o %t.0 && %t.0 > %t.want
! RUN: %situ -O2 -ffp-model=strict %s -o %t && %t | diff - %t.want
! RUN: %situ -O3 -march=native -ffp-model=strict %s -o %t && %t | diff - %t.want

! Work arrays, gathers, and a scatter to nodes that elements share.
! CHECK-LABEL: func @elements_(
! CHECK:         buffer_alloc contracted 8, 1, 4, 1, 3 name=
! CHECK:         do independent across %{{.+}} = 0 < 4
subroutine elements(n, nodes, x, force)
  integer :: n, nodes(3, n), e, g
  real(8) :: x(*), force(*)
  do e = 1, n
    block
      real(8) :: here(3), f(3), metric(3, 3)
      here = x(nodes(:, e))
      f = 0
      do g = 1, 5
        metric = spread(here, 1, 3)*spread(here + g, 2, 3)
        f = f + matmul(transpose(metric), here)/(1 + sum(metric**2))
      end do
      do g = 1, 3
        force(nodes(g, e)) = force(nodes(g, e))*0.5 + f(g)
      end do
    end block
  end do
end

! A recurrence down each column, with a work array whose size is known only at run time.
! CHECK-LABEL: func @tridiagonal_(
! CHECK:         do independent across
subroutine tridiagonal(m, n, d, x)
  integer :: m, n
  real(8) :: d(m, n), x(m, n)
  do j = 1, n
    block
      real(8) :: upper(m), pivot
      upper(1) = 1/d(1, j)
      do i = 2, m
        pivot = d(i, j) - upper(i - 1)
        upper(i) = 1/pivot
        x(i, j) = (x(i, j) + x(i - 1, j))/pivot
      end do
      do i = m - 1, 1, -1
        x(i, j) = x(i, j) + upper(i)*x(i + 1, j)
      end do
    end block
  end do
end

! Lanes leave at different times and by different ways, and a sum keeps its order.
! CHECK-LABEL: func @iterations_(
! CHECK:         do independent across %{{.+}} = 0 < 8 {
subroutine iterations(n, a, root, counts, total)
  real :: a(n), root(n)
  integer :: counts(n)
  do i = 1, n
    x = a(i)
    k = 0
    outer: do j = 1, 3
      do while (abs(x*x - a(i)) > 1e-5*a(i))
        x = (x + a(i)/x)/2
        k = k + 1
        if (k == 6) cycle outer
        if (x < 0.9) exit outer
      end do
      x = x + 1/(x + j)
    end do outer
    root(i) = x
    counts(i) = k
    total = total/2 + x
  end do
end

! Idle lanes would divide by zero, and read and write outside the arrays.
! CHECK-LABEL: func @guarded_(
! CHECK:         do independent across
subroutine guarded(n, terms, which, table, absent, y)
  integer :: terms(n), which(n)
  real(8) :: table(*), y(n), s
  real(8), optional :: absent(*)
  do i = 1, n
    s = y(i)
    do k = 1, terms(i)
      s = sqrt(abs(s) + k)/(1 + s*s) + 1/(2 + s*s)
    end do
    if (which(i) > 0 .and. which(i) < 100) then
      y(i) = s + table(which(i)) + 100/which(i) + modulo(7, which(i))
    else if (terms(i) > 1000) then
      y(i) = absent(1)
    end if
  end do
end

! The generator runs first, trip by trip, and the histogram last.
! CHECK-LABEL: func @sampling_(
! CHECK:         do %{{.+}} = 0 < 4 carry(
! CHECK:         do independent across
! CHECK:         do %{{.+}} = 0 < 4
subroutine sampling(n, seed, bins, last)
  integer :: seed, bins(0:*), state
  real(8) :: u, last, v
  complex(8) :: z
  state = seed
  v = 0
  do i = 1, n
    state = mod(state*1021 + 7, 100003)
    u = state/100003d0
    z = cmplx(u, 1 - u, 8)
    do k = 1, 20
      z = z*z/(1 + z*conjg(z)) + u
    end do
    v = real(z)**3 - aimag(z)**(-2)*0
    bins(mod(int(100*abs(z)), 10)) = bins(mod(int(100*abs(z)), 10)) + i
  end do
  seed = state
  last = v
end

! Each column needs the one before; the loop may stop; LLVM vectorises the inner loop as it is.
! CHECK-LABEL: func @left_alone_(
! CHECK-NOT:     across
! CHECK:         return
subroutine left_alone(m, n, d, x)
  real(8) :: d(m, n), x(m, n)
  do j = 2, n
    do i = 2, m
      x(i, j) = (x(i, j - 1) + x(i - 1, j))/d(i, j)
    end do
  end do
  do j = 1, n
    if (d(1, j) == 0) stop 1
    do i = 2, m
      x(i, j) = x(i - 1, j)/d(i, j)
    end do
  end do
  do j = 1, n
    do i = 1, m
      x(i, j) = sqrt(x(i, j))/d(i, j)
    end do
  end do
end

program main
  interface
    subroutine guarded(n, terms, which, table, absent, y)
      integer :: terms(n), which(n)
      real(8) :: table(*), y(n)
      real(8), optional :: absent(*)
    end subroutine
  end interface
  integer, parameter :: most = 21
  real(8) :: x(7, most), d(7, most), y(most), last
  real :: a(most), root(most)
  integer :: counts(most), seed
  do n = 0, most
    d = reshape([(3 + mod(i*i, 11)/7d0, i=1, size(d))], shape(d))
    x = 1/d
    y = x(2, :)
    call elements(n, [(1 + mod(i*i, 5), i=1, 3*most)], d, y)
    call tridiagonal(7, n, d, x)
    a = [(0.3*mod(i*i*i, 200) + 0.2, i=1, most)]
    root = 0; counts = 0; total = 1
    call iterations(n, a, root, counts, total)
    call guarded(n, [(mod(i*i, 7) - 1, i=1, most)], [(merge(mod(i, 3), 2000000000, i < 9), i=1, most)], d, y=y)
    seed = n
    call sampling(n, seed, counts, last)
    print *, x, y, root, counts, total, seed, last
  end do
end
