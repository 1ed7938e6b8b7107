! Heat spreads through a square plate whose left edge is held at 100 degrees and whose other edges are held at 0.
! The update reads the array that it assigns, so the language asks for a copy of the plate at each step.
! `situ -O3 --explain heat.f90` says what is kept instead.
!
! RUN: %situ --run %s | FileCheck %s
! CHECK: step 2000: mean temperature 8.202
module diffusion
  implicit none
  integer, parameter :: dp = kind(1.0d0)
contains
  subroutine advance(u, rate)
    real(dp), intent(inout) :: u(:, :)
    real(dp), intent(in) :: rate
    integer :: m, n

    m = size(u, 1)
    n = size(u, 2)
    u(2:m-1, 2:n-1) = u(2:m-1, 2:n-1) + rate * (u(1:m-2, 2:n-1) + u(3:m, 2:n-1) &
                                              + u(2:m-1, 1:n-2) + u(2:m-1, 3:n) - 4 * u(2:m-1, 2:n-1))
  end subroutine advance
end module diffusion

program heat
  use diffusion
  implicit none
  integer, parameter :: n = 256, steps = 2000
  real(dp), allocatable :: plate(:, :)
  integer :: step

  allocate (plate(n, n), source=0.0_dp)
  plate(:, 1) = 100
  do step = 1, steps
    call advance(plate, 0.2_dp)
    if (mod(step, 500) == 0) print '(a, i0, a, f0.3)', 'step ', step, ': mean temperature ', sum(plate) / size(plate)
  end do
end program heat
