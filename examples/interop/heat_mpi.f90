! Heat flow on a plate whose columns are divided among MPI processes. Each checks its part against a serial solution.
! The halo columns are contiguous, so the non-blocking calls get the plate's own storage, not a copy.
!
! RUN: %situ -O2 $(pkg-config --cflags-only-I mpich) %s -lmpichfort -lmpich -o %t
! RUN: mpiexec.mpich -launcher fork -hosts localhost -n 2 %t | FileCheck %s
! CHECK: 2 processes agree with the serial solution
program heat_mpi
  implicit none
  include 'mpif.h'
  integer, parameter :: rows = 40, columns = 30, steps = 50
  real(8) :: whole(0:rows + 1, 0:columns + 1), error, worst_error
  real(8), allocatable, asynchronous :: part(:, :)
  integer :: me, processes, first, last, step, status

  call mpi_init(status)
  call mpi_comm_rank(mpi_comm_world, me, status)
  call mpi_comm_size(mpi_comm_world, processes, status)
  first = me*columns/processes + 1
  last = (me + 1)*columns/processes

  whole = 0
  whole(0, :) = 100
  whole(:, 0) = 50
  allocate (part(0:rows + 1, first - 1:last + 1), source=whole(:, first - 1:last + 1))
  do step = 1, steps
    call exchange_halos(part)
    call relax(part)
    call relax(whole)
  end do

  error = maxval(abs(part(:, first:last) - whole(:, first:last)))
  call mpi_allreduce(error, worst_error, 1, mpi_double_precision, mpi_max, mpi_comm_world, status)
  if (worst_error > 1d-12) error stop 'the solutions differ'
  if (me == 0) print '(i0, a)', processes, ' processes agree with the serial solution'
  call mpi_finalize(status)
contains
  subroutine exchange_halos(u)
    real(8), intent(inout), asynchronous :: u(:, 0:)
    integer :: requests(4), left, right, n
    n = ubound(u, 2) - 1
    left = merge(me - 1, mpi_proc_null, me > 0)
    right = merge(me + 1, mpi_proc_null, me < processes - 1)
    call mpi_irecv(u(:, 0), size(u, 1), mpi_double_precision, left, 0, mpi_comm_world, requests(1), status)
    call mpi_irecv(u(:, n + 1), size(u, 1), mpi_double_precision, right, 0, mpi_comm_world, requests(2), status)
    call mpi_isend(u(:, 1), size(u, 1), mpi_double_precision, left, 0, mpi_comm_world, requests(3), status)
    call mpi_isend(u(:, n), size(u, 1), mpi_double_precision, right, 0, mpi_comm_world, requests(4), status)
    call mpi_waitall(size(requests), requests, mpi_statuses_ignore, status)
  end subroutine

  subroutine relax(u)
    real(8), intent(inout) :: u(0:, 0:)
    integer :: n
    n = ubound(u, 2) - 1
    u(1:rows, 1:n) = (u(:rows - 1, 1:n) + u(2:, 1:n) + u(1:rows, :n - 1) + u(1:rows, 2:))/4
  end subroutine
end program
