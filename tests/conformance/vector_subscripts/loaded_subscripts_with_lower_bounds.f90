! A subscript that is read from an array counts from the lower bound that the indexed array was allocated with.
module sparse
  implicit none
  real(8), allocatable :: p(:), grid(:, :)
  integer, allocatable :: list(:)
contains
  subroutine gather(x)
    real(8), intent(out) :: x(:)
    integer :: k
    do k = 1, size(x)
      x(k) = p(list(k)) + grid(list(k), list(k + 1))
    end do
    do k = 1, size(x)
      p(list(k)) = p(list(k)) + 1
    end do
  end subroutine
end module

program loaded_subscripts_with_lower_bounds
  use sparse
  implicit none
  real(8) :: x(70)
  integer :: first, k
  do first = -1000, 1000, 1000
    allocate (p(first:first + 6), grid(first:first + 6, first - 2:first + 6))
    list = [(first + mod(3 * k, 7), k = 1, 71)]
    p = [(k, k = first, first + 6)]
    grid = spread(10 * [(k, k = first - 2, first + 6)], 1, 7) + spread(100 * p, 2, 9)
    call gather(x)
    if (any(x /= 101 * list(:70) + 10 * list(2:))) error stop 1
    if (any(p /= [(k + 10, k = first, first + 6)])) error stop 2
    deallocate (p, grid)
  end do
end program
