! The report says that a time loop is tiled, also behind calls, or names the statement that prevents it.
! RUN: %situ -O2 --explain -c %s 2>&1 | FileCheck %s
module waves
  implicit none
contains
  subroutine smooth(u, w)
    real(8), intent(in) :: u(:,:)
    real(8), intent(inout) :: w(:,:)
    integer :: i, j
    do j = 2, size(u, 2) - 1
      do i = 1, size(u, 1)
        w(i,j) = (u(i,j-1) + u(i,j+1))/2
      end do
    end do
  end subroutine

  subroutine behind_calls(u, w, steps)
    real(8), intent(inout) :: u(:,:), w(:,:)
    integer :: steps, step
    ! CHECK: time_loops.f90:[[#@LINE+1]]:5: tiled
    do step = 1, steps
      call smooth(u, w)
      call smooth(w, u)
      if (mod(step, 100) == 0) print *, sum(u)
    end do
  end subroutine

  subroutine summing(u, w, n, steps)
    integer :: n, steps, step
    real(8), intent(inout) :: u(n,0:n+1), w(n,0:n+1)
    ! CHECK: time_loops.f90:[[#@LINE+2]]:5: not tiled
    ! CHECK: line [[#@LINE+3]] needs columns that lie far apart
    do step = 1, steps
      call smooth(u, w)
      w(1,0) = sum(w(2,:))
      call smooth(w, u)
    end do
  end subroutine
end module
