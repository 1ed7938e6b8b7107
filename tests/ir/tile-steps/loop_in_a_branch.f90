! A time loop that stands in a branch takes in its sweeps as any other does, and leaves a cycle of calls alone.
! RUN: %situ -O2 --explain -c %s 2>&1 | FileCheck %s
module guarded
  implicit none
contains
  subroutine smooth(u, w)
    real, intent(in) :: u(:)
    real, intent(inout) :: w(:)
    integer :: i
    do i = 2, size(u) - 1
      w(i) = (u(i-1) + u(i+1))/2
    end do
  end subroutine

  subroutine behind_calls(u, w, steps, is_wanted)
    real, intent(inout) :: u(:), w(:)
    integer :: steps, step
    logical :: is_wanted
    if (is_wanted) then
      ! CHECK: loop_in_a_branch.f90:[[#@LINE+1]]:7: tiled
      do step = 1, steps
        call smooth(u, w)
        call smooth(w, u)
      end do
    end if
  end subroutine

  recursive subroutine down(k)
    integer :: k
    k = k - 1
    call up(k)
  end subroutine

  recursive subroutine up(k)
    integer :: k
    if (k <= 0) stop
    call down(k)
  end subroutine

  subroutine with_a_cycle(u, w, steps, k)
    real, intent(inout) :: u(:), w(:)
    integer :: steps, step, k, i
    if (k > 0) then
      ! CHECK-NOT: {{[0-9]}}: tiled
      do step = 1, steps
        do i = 2, size(u) - 1
          w(i) = u(i-1) + u(i+1)
        end do
        call down(k)
      end do
    end if
  end subroutine
end module
