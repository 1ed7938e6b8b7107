! Stages that a table counts give the values of plain loops, also where the table changes between calls.
! All values are small whole numbers, so every order of summing is exact.
module schemes
  implicit none
  type scheme
    real(8), allocatable :: a(:,:), b(:)
  end type
contains
  pure function slope(y) result(dy)
    real(8), intent(in) :: y(:)
    real(8) :: dy(size(y))
    dy = modulo(eoshift(y, 1) - 2*eoshift(y, -1), 7d0)
  end function

  subroutine advance(method, y, steps)
    type(scheme), intent(in) :: method
    real(8), intent(inout) :: y(:)
    integer, intent(in) :: steps
    real(8), allocatable :: k(:,:), trial(:)
    integer :: step, s, j
    allocate (k(size(y), size(method%b)))
    do step = 1, steps
      do s = 1, size(method%b)
        trial = y
        do j = 1, s - 1
          trial = trial + method%a(s, j)*k(:, j)
        end do
        k(:, s) = slope(trial)
      end do
      do s = 1, size(method%b)
        y = y + method%b(s)*k(:, s)
      end do
    end do
  end subroutine

  subroutine advance_by_element(a, b, y, steps)
    real(8), intent(in) :: a(:,:), b(:)
    real(8), volatile :: y(:)
    integer, intent(in) :: steps
    real(8), volatile :: k(size(y), size(b)), trial(0:size(y) + 1)
    integer :: step, s, i
    trial = 0
    do step = 1, steps
      do s = 1, size(b)
        do i = 1, size(y)
          trial(i) = y(i) + sum(a(s, :s - 1)*k(i, :s - 1))
        end do
        do i = 1, size(y)
          k(i, s) = modulo(trial(i + 1) - 2*trial(i - 1), 7d0)
        end do
      end do
      do i = 1, size(y)
        y(i) = y(i) + sum(b*k(i, :))
      end do
    end do
  end subroutine

  subroutine compare(n)
    integer, intent(in) :: n
    type(scheme) :: method
    real(8), allocatable :: y(:), expected(:)
    integer :: i
    y = [(mod(i*i, 11), i=1, n)]
    expected = y
    allocate (method%a(3, 2), source=0d0)
    method%a(2, :1) = [2]
    method%a(3, :2) = [-1, 3]
    method%b = [1, 0, 2]
    call advance(method, y, 5)
    call advance_by_element(method%a, method%b, expected, 5)
    if (any(y /= expected)) error stop 1

    method%b = method%b(:min(n, 2))
    call advance(method, y, 3)
    call advance_by_element(method%a, method%b, expected, 3)
    if (any(y /= expected)) error stop 2
  end subroutine
end module

program stages_of_a_table
  use schemes
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 9, 40001]
  integer :: i
  do i = 1, size(sizes)
    call compare(sizes(i))
  end do
end program
