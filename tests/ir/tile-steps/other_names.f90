! Steps keep their order where one array has two names that a test of addresses cannot tell apart.
! RUN: %situ -O2 --verify-each %s -o %t && SITU_WAVE_COLUMNS=1 %t
module blocks
  implicit none
  type :: block
    integer, allocatable :: u(:)
  end type
contains
  pure integer function total(b, n)
    type(block), intent(in) :: b
    integer, intent(in) :: n
    integer :: i
    total = 0
    do i = 1, n
      total = total + b%u(i)
    end do
  end function

  pure subroutine raise(b, n)
    type(block), intent(inout) :: b
    integer, intent(in) :: n
    integer :: i
    do i = 1, n
      b%u(i) = b%u(i) + 1
    end do
  end subroutine

  subroutine read_through_the_owner(g, totals, n, steps)
    type(block) :: g(:)
    integer :: n, steps, totals(steps), step, i
    associate (u => g(1)%u)
      do step = 1, steps
        do i = 1, n - 1
          u(i) = max(u(i), u(i+1)) + 1
        end do
        if (step > 1) totals(step) = total(g(1), n)
      end do
    end associate
  end subroutine

  subroutine write_through_the_owner(g, v, n, steps)
    type(block) :: g(:)
    integer :: n, steps, v(n), step, i
    associate (u => g(1)%u)
      do step = 1, steps
        do i = 1, n - 1
          v(i) = max(v(i), v(i+1)) + u(i)
        end do
        if (step > 1) call raise(g(1), n)
      end do
    end associate
  end subroutine
end module

program other_names
  use blocks
  implicit none
  type(block) :: g(1)
  integer :: totals(4), v(30), n
  n = size(v) + command_argument_count()
  v = 0
  g(1)%u = v
  call read_through_the_owner(g, totals, n, 4)
  if (any(totals(2:) /= [2, 3, 4] * (n - 1))) error stop 1
  g(1)%u = 0
  call write_through_the_owner(g, v, n, 4)
  if (any(v(:n-1) /= 0 + 0 + 1 + 2)) error stop 2
end program
