! One statement for each rung, on about n = side**2 elements. They have a file of their own, so that none is inlined into
! the loop that times it. Each keeps its values bounded however often it runs, and its arithmetic exact the first time.
! RUN: %situ -O3 --explain=all -c %s -o %t.o | FileCheck %s
module plane_statements
  implicit none
contains
  subroutine subtract_column(u, side)
    integer, intent(in) :: side
    real(8), intent(inout) :: u(side, side)
    ! CHECK: [[@LINE+1]]:5: saved slice
    u = u - spread(u(:, side/2), 2, side)
  end subroutine

  subroutine smooth(u, n)
    integer, intent(in) :: n
    real(8), intent(inout) :: u(0:n+1, 0:n+1)
    ! CHECK: [[@LINE+1]]:5: window
    u(1:n, 1:n) = (u(0:n-1, 1:n) + u(2:n+1, 1:n) + u(1:n, 0:n-1) + u(1:n, 2:n+1))/4
  end subroutine

  subroutine flip(u, side)
    integer, intent(in) :: side
    real(8), intent(inout) :: u(side, side)
    ! CHECK: [[@LINE+1]]:5: swap
    u = transpose(u)
  end subroutine
end module

subroutine in_place(a, side)
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  ! CHECK: [[@LINE+1]]:3: in place
  a(1:side**2:2) = a(2:side**2:2)
end subroutine

subroutine ordered(a, side)
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  ! CHECK: [[@LINE+1]]:3: ordered
  a(2:side**2+1) = 1 - a(1:side**2)
end subroutine

subroutine guarded(a, side)
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  integer :: from, to
  from = 1 + mod(side, 3)
  to = 1 + mod(side + 1, 3)
  ! CHECK: [[@LINE+1]]:3: guarded
  a(to:to+side**2-1) = 1 - a(from:from+side**2-1)
end subroutine

subroutine saved_slice(a, side)
  use plane_statements
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  call subtract_column(a, side)
end subroutine

subroutine strip_window(a, side)
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  ! CHECK: [[@LINE+1]]:3: window
  a(2:side**2+1) = (a(1:side**2) + a(3:side**2+2))/2
end subroutine

subroutine row_window(a, side)
  use plane_statements
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  call smooth(a, side)
end subroutine

subroutine reversal(a, side)
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  ! CHECK: [[@LINE+1]]:3: swap
  a(1:side**2) = a(side**2:1:-1)
end subroutine

subroutine transposition(a, side)
  use plane_statements
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  call flip(a, side)
end subroutine

subroutine resize(a, side)
  real(8), allocatable, intent(inout) :: a(:)
  integer, intent(in) :: side
  if (size(a) == side**2) then
    ! CHECK: [[@LINE+1]]:5: resize
    a = [a, 1d0]
  else
    ! CHECK: [[@LINE+1]]:5: resize
    a = a(:side**2)
  end if
end subroutine
