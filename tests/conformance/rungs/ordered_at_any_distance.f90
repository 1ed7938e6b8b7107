! F2018 10.2.1.3: the right side is evaluated before any element is defined, however far apart the two sections are.
! A DO loop with the same subscripts sees its own earlier stores.
program ordered_at_any_distance
  implicit none
  integer, parameter :: sizes(*) = [5, 17, 256, 700], distances(*) = [0, 1, 3, 16, 255, 256, 300]
  integer :: i, j
  do j = 1, size(sizes)
    do i = 1, size(distances)
      if (distances(i) < sizes(j)) call check(sizes(j), distances(i))
    end do
  end do
contains
  subroutine check(n, k)
    integer, intent(in) :: n, k
    integer :: a(n), old(n), grid(n, 3), i
    complex :: z(n)
    old = [(mod(i*i, 31), i = 1, n)]
    a = old
    a(k+1:n) = a(k+1:n) + 2*a(1:n-k)
    if (any(a /= old + 2*eoshift(old, -k))) error stop 1
    z = cmplx(old, -old)
    z(1:n-k) = z(1:n-k) - 3*z(k+1:n)
    if (any(z /= (old - 3*eoshift(old, k))*(1, -1))) error stop 2
    a = old
    a(1:(n-k)/2) = a(k+2:n:2) - a(1:(n-k)/2)
    if (any(a(1:(n-k)/2) /= old(k+2:n:2) - old(1:(n-k)/2))) error stop 4
    grid = reshape([old, 2*old, 3*old], [n, 3])
    grid = grid + 5*cshift(grid, 1, 1) + 7*cshift(grid, -1, 2)
    if (any(grid(:,1) /= 22*old + 5*cshift(old, 1)) .or. any(grid(:,3) /= 17*old + 15*cshift(old, 1))) error stop 5
    a = old
    do i = k + 1, n
      a(i) = max(a(i), a(i-k))
    end do
    if (any(a /= [(maxval(old(i:1:-merge(k, n, k > 0))), i = 1, n)])) error stop 3
  end subroutine
end
