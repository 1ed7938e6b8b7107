! The bounds of an empty section need not lie within the array (F2018 9.5.3.3.2), and a DO loop may have no trips. Such
! a statement takes no time, however far its bounds are from those of its neighbours.
module neighbours
  use iso_fortran_env, only: int64
  implicit none
contains
  subroutine update_band(u, v, b, n, first, last)
    integer, intent(in) :: n, u(n, n)
    integer(int64), intent(in) :: first, last
    integer, intent(inout) :: v(n, n), b(n, n)
    integer :: w(n, n)
    w = u*u
    b(:, first:last) = w(:, first:last) + b(:, first:last)
    v(:, 2:n-1) = w(:, 1:n-2) + w(:, 3:n)
  end subroutine

  subroutine sum_columns(u, b, n, first, last)
    integer, intent(in) :: n, u(n, n)
    integer(int64), intent(in) :: first, last
    integer, intent(inout) :: b(n, n)
    integer :: w(n, n)
    integer(int64) :: j
    w = u*u
    do j = first, last
      b(:, j) = w(:, j) + w(:, j-1)
    end do
  end subroutine
end module

program empty_sections_far_away
  use neighbours
  implicit none
  integer, parameter :: n = 60
  integer :: u(n, n), v(n, n), b(n, n), side
  integer(int64) :: first

  u = 2
  b = 1
  do side = -1, 1, 2
    first = side*2_int64**50 + command_argument_count()
    v = 0
    call update_band(u, v, b, n, first, first - 3)
    if (any(v(:, 2:n-1) /= 8) .or. any(b /= 1)) error stop 1
    call sum_columns(u, b, n, first, first - 3)
    if (any(b /= 1)) error stop 2
  end do
  first = 7 + command_argument_count()
  call update_band(u, v, b, n, first, first + 2)
  call sum_columns(u, b, n, first + 3, first + 4)
  if (any(b(1, 6:12) /= [1, 5, 5, 5, 8, 8, 1])) error stop 3
end program
