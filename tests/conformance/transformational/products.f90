! F2018 16.9.66 and 16.9.124: DOT_PRODUCT and MATMUL, for each type and combination of ranks.
program products
  implicit none
  integer :: zero
  zero = command_argument_count()
  call real_matrices(3 + zero, 5, 2)
  call real_matrices(37 + zero, 19, 23)
  call real_matrices(2 + zero, 0, 3)
  call real_matrices(zero, 2, 3)
  call other_types()
contains
  subroutine real_matrices(l, m, n)
    integer, intent(in) :: l, m, n
    real(8) :: a(0:l - 1, m), b(m, -1:n - 2), want(l, n), got(l, n)
    real :: single(l, n)
    integer :: i, j, k
    forall (i = 1:l, k = 1:m) a(i - 1, k) = mod(i*i + 3*k, 7) - 3
    forall (k = 1:m, j = 1:n) b(k, j - 2) = mod(5*k + j*k, 11) - 4
    want = 0
    do j = 1, n
      do k = 1, m
        do i = 1, l
          want(i, j) = want(i, j) + a(i - 1, k)*b(k, j - 2)
        end do
      end do
    end do
    got = matmul(a, b)
    if (any(got /= want)) error stop 1
    got = got - 2*transpose(matmul(transpose(b), transpose(a)))
    if (any(got /= -want)) error stop 2
    if (any(matmul(a(l - 1:0:-1, m:1:-1), b(m:1:-1, :)) /= want(l:1:-1, :))) error stop 3
    single = matmul(real(a), nint(b))
    if (any(single /= want) .or. any(matmul(nint(a), nint(b)) /= want)) error stop 4
    if (any(matmul(a, b(:, 0)) /= want(:, 2))) error stop 5
    if (l == 0) return
    if (any(matmul(a(1, :), b) /= want(2, :)) .or. dot_product(a(1, :), b(:, -1)) /= want(2, 1)) error stop 6
  end subroutine

  subroutine other_types()
    complex :: z(2), w(2, 2)
    logical :: p(2, 2)
    real :: r(2, 2), v(2)
    z = [(1, 2), (0, -1)] + zero
    w = reshape([z, conjg(z)], [2, 2])
    if (dot_product(z, z) /= 6 .or. dot_product([1, 2], z) /= (1, 0)) error stop 11
    if (any(matmul(z, w) /= [(-4, 4), (6, 0)])) error stop 12
    p = reshape([zero == 0, .false., .true., .false.], [2, 2])
    if (any([matmul(p, transpose(p))] .neqv. [.true., .false., .false., .false.])) error stop 13
    if (dot_product(p(:, 1), p(2, :)) .or. .not. dot_product(p(:, 1), p(1, :))) error stop 14
    r = reshape([1, 2, 3, 4], [2, 2]) + zero
    v = [1, -1]
    v = matmul(r, matmul(r, v))
    r = matmul(r, r)
    if (any([r] /= [7, 10, 15, 22]) .or. any(v /= [-8, -12])) error stop 15
  end subroutine
end program
