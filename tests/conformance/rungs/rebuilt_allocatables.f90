! An allocatable that is assigned an expression of itself takes the expression's shape and values. It keeps its bounds
! if the shape is the same, and otherwise takes those of the expression (F2018 10.2.1.3).
program rebuilt_allocatables
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 3, 8, 515, 40000]
  integer, allocatable, target :: h(:)
  integer :: s, k

  do s = 1, size(sizes)
    do k = 0, min(sizes(s), 3)
      call lines(h, sizes(s), k)
    end do
    call planes(3, sizes(s))
    call planes(3, 3)
  end do
contains
  subroutine refill(h, n)
    integer, allocatable, intent(out) :: h(:)
    integer, intent(in) :: n
    integer :: i

    allocate(h(0:n-1))
    do i = 0, n - 1
      h(i) = i
    end do
  end subroutine

  subroutine expect(h, n, values, code)
    integer, allocatable, intent(inout) :: h(:)
    integer, intent(in) :: n, values(:), code

    if (size(h) /= size(values)) error stop code
    if (any(h /= values)) error stop code
    if (lbound(h, 1) /= merge(0, 1, size(h) == n .and. n > 0)) error stop code
    call refill(h, n)
  end subroutine

  subroutine lines(h, n, k)
    integer, allocatable, target, intent(inout) :: h(:)
    integer, intent(in) :: n, k
    integer, pointer :: view(:)
    integer :: i

    call refill(h, n)
    h = h(k:)
    call expect(h, n, [(i, i = k, n - 1)], 1)
    h = [h, (-i, i = 1, k)]
    call expect(h, n, [(i, i = 0, n - 1), (-i, i = 1, k)], 2)
    h = [-1, h]
    call expect(h, n, [(i, i = -1, n - 1)], 3)
    h = [h(:k-1), -7, h(k:n-1)]
    call expect(h, n, [(i, i = 0, k - 1), -7, (i, i = k, n - 1)], 4)
    h = pack(h, mod(h, k + 1) == 0)
    call expect(h, n, [(i, i = 0, n - 1, k + 1)], 5)
    h = h(:n-3) + h(2:n-1)
    call expect(h, n, [(2*i, i = 1, n - 2)], 6)
    h = [h, h]
    call expect(h, n, [(i, i = 0, n - 1), (i, i = 0, n - 1)], 7)
    h = h(n-1:k:-1)
    call expect(h, n, [(i, i = n - 1, k, -1)], 8)
    view => h(k:n-1)
    h = [h, view]
    call expect(h, n, [(i, i = 0, n - 1), (i, i = k, n - 1)], 9)
    h = [(5, i = 1, k)]
    call expect(h, n, [(5, i = 1, k)], 10)

    ! The second statement overlaps itself in whatever storage the first one left.
    h = [(i, i = 1, 2*n + 9)]
    h(2:2*k+4:k+1) = h(1:2*k+3:k+1)
    if (any(h(2:2*k+4:k+1) /= [1, k + 2, 2*k + 3])) error stop 14
  end subroutine

  subroutine planes(m, n)
    integer, intent(in) :: m, n
    integer, allocatable :: u(:, :), old(:, :)
    integer :: i

    old = reshape([(i, i = 1, m*n)], [m, n])
    u = old
    u = u(:, 2:)
    if (any(shape(u) /= [m, max(n - 1, 0)]) .or. any(u /= old(:, 2:))) error stop 11
    u = old
    u = u(2:, :)
    if (any(shape(u) /= [m - 1, n]) .or. any(u /= old(2:, :))) error stop 12
    u = old
    u = transpose(u)
    if (any(shape(u) /= [n, m]) .or. any(u /= transpose(old))) error stop 13
  end subroutine
end program
