! Array statements, reductions, DO loops and MATMUL give the same bits for any number of threads.
! RUN: %S/same_bits.sh %situ %s %t -O3 -march=native
! RUN: %S/same_bits.sh %situ %s %t -O0 -g
module kernels
  implicit none
  integer, allocatable :: table(:)
contains
  ! Called from a parallel loop, its own statements run serially.
  pure recursive integer function weight(column, depth) result(w)
    integer, intent(in) :: column(:), depth
    integer :: work(size(column))
    work = column(size(column):1:-1) + depth
    w = mod(sum(work*column), 1009)
    if (depth > 0) w = w + weight(work, depth - 1)
  end function

  subroutine add(a, b, c)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: b(:)
    integer, intent(in), optional :: c(:)
    integer :: i
    do i = 1, size(a)
      a(i) = a(i) + b(i)
      if (present(c)) a(i) = a(i) + c(i)
    end do
  end subroutine

  ! The two pointers are one array.
  subroutine twice(p, q)
    integer, pointer, intent(in) :: p(:), q(:)
    integer :: i
    do concurrent (i = 1:size(p))
      p(i) = p(i) + 1
      q(i) = 2*q(i)
      p(i) = p(i) + 3
    end do
  end subroutine

  subroutine show(a)
    integer, intent(in) :: a(:)
    integer(8) :: hash
    integer :: i
    hash = 0
    do i = 1, size(a)
      hash = modulo(31*hash + a(i), 2147483647_8)
    end do
    print '(a,1x,i0)', 'exact', hash
  end subroutine
end module

program main
  use kernels
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 7, 300, 70001]
  integer :: s
  do s = 1, size(sizes)
    call reductions(sizes(s))
    call statements(sizes(s))
  end do
  call products(70, 50, 300)
  call products(200, 3, 90)
contains
  subroutine reductions(n)
    integer, intent(in) :: n
    real :: x(n), zero, running
    integer :: k(n), i, total, last
    k = [(mod(i*mod(i, 89), 1009) - 500, i = 1, n)]
    x = sin(real(k)) + exp(k/300.0)
    print '(*(z8,1x))', sum(x), sum(x, mask=k > 0), product(1 + x/1e5), norm2(x), sum(cmplx(x, -x))
    zero = 0*n
    x = k
    x(:n/2) = zero/zero
    print '(a,*(1x,g0))', 'exact', sum(k), maxval(k), minval(k, k > 3), count(k > 0), any(k == 7), all(k < 508), &
      iany(k), iall(ior(k, 5)), iparity(k), maxloc(k), minloc(k, back=.true.), maxval(x), minval(x)
    total = 5; last = 0; running = 0
    do i = 1, n
      if (k(i) > 0) total = total - k(i)
    end do
    do i = 1, n
      if (k(i) > 0) last = i
    end do
    do i = 1, n
      running = running + k(i)*1024.25
    end do
    print '(a,*(1x,g0))', 'exact', total, last, running, i
  end subroutine

  subroutine statements(n)
    integer, intent(in) :: n
    integer, target :: a(n)
    integer :: b(n), grid(20,n/20), i, scale
    integer, pointer :: p(:), q(:)
    a = [(mod(i, 13), i = 1, n)]
    b = a(n:1:-1)
    where (a > 5) b = b + a
    call add(a, b)
    call add(a(::2), b(::2), b(n:1:-2))
    p => a; q => a
    call twice(p, q)
    call show(a)
    grid = reshape(b, shape(grid))
    do i = 1, size(grid, 2)
      scale = weight(grid(:,i), 2)
      grid(:,i) = grid(:,i)*scale
    end do
    call show(sum(grid, 1))
    call show(sum(grid, 2))
    table = b
    do i = 2, n
      table(i) = mod(table(i - 1) + table(i), 1009)
    end do
    table(2:) = table(:n-1)
    table = table + b
    call show(table)
  end subroutine

  subroutine products(m, n, k)
    integer, intent(in) :: m, n, k
    real(8) :: a(m,k), b(k,n), c(m,n)
    integer :: i
    a = reshape([(mod(i, 17)/7d0, i = 1, m*k)], shape(a))
    b = reshape([(mod(i, 19)/3d0, i = 1, k*n)], shape(b))
    c = matmul(a, b)
    call show(transfer(c, [0]))
  end subroutine
end program
