! F2018 10.2.3.2, 11.1.8: a masked assignment defines, and evaluates elemental operations for, only the chosen elements.
! An IF in a loop may also be all that keeps a subscript in bounds.
module grids
  implicit none
  real, allocatable :: t(:,:)
  integer, allocatable :: quotient(:)
contains
  subroutine smooth(inside, n)
    integer, intent(in) :: n
    logical, intent(in) :: inside(:,:)
    where (inside(2:n-1,2:n-1)) t(2:n-1,2:n-1) = t(1:n-2,2:n-1) + t(3:n,2:n-1) + t(2:n-1,1:n-2) + t(2:n-1,3:n)
  end

  subroutine divide(divisor)
    integer, intent(in) :: divisor(:)
    where (divisor > 0)
      where (divisor > 2)
        quotient = 600/divisor
      elsewhere
        quotient = quotient + 60/divisor
      end where
    elsewhere (divisor < 0)
      quotient = 6/divisor
    end where
  end

  subroutine mark(short, wanted, shift, absent)
    integer, intent(inout) :: short(:)
    integer, intent(in) :: wanted(:), shift
    integer, intent(inout), optional :: absent(:)
    integer :: i
    do i = 1, size(wanted)
      if (wanted(i) > 0) short(i + shift) = wanted(i)
    end do
    do i = 1, size(wanted)
      if (wanted(i) < 0) absent(i) = 1
    end do
  end
end

program masks_that_guard_bounds
  use grids
  implicit none
  integer :: n, i, j, divisor(200), wanted(100000)
  integer, allocatable :: short(:)
  real, allocatable :: old(:,:)
  logical, allocatable :: inside(:,:)

  n = 70 + command_argument_count()
  t = reshape([(mod(i, 17), i = 1, n*n)], [n, n])
  old = t
  inside = mod(int(t), 3) /= 0
  call smooth(inside, n)
  do j = 1, n
    do i = 1, n
      if (inside(i,j) .and. min(i, j) > 1 .and. max(i, j) < n) then
        if (t(i,j) /= old(i-1,j) + old(i+1,j) + old(i,j-1) + old(i,j+1)) error stop 1
      else if (t(i,j) /= old(i,j)) then
        error stop 2
      end if
    end do
  end do

  divisor = [(mod(i, 5) - 1, i = n - 70, n + 129)]
  quotient = spread(7, 1, 200)
  call divide(divisor)
  if (any(quotient /= [([-6, 7, 67, 37, 200], i = 1, 40)])) error stop 3

  short = spread(0, 1, n)
  wanted = 0
  wanted(50001:50000 + n:2) = 9
  call mark(short, wanted, -50000)
  if (any(short(1::2) /= 9) .or. any(short(2::2) /= 0)) error stop 4
end
