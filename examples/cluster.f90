! Heat spreads over a plate. Each MPI rank holds a strip of columns, which its OpenMP threads update in place. Ranks
! exchange their edges at every step, and the first writes the whole plate to a netCDF file.
!
! RUN: MPICH_FC=%situ mpifort.mpich -O3 -fopenmp %s -I/usr/include -lnetcdff -o cluster
! RUN: export HYDRA_IFACE=lo OMP_WAIT_POLICY=passive
! RUN: OMP_NUM_THREADS=1 mpiexec.mpich -launcher fork -hosts 127.0.0.1 -n 1 ./cluster && mv plate.nc alone.nc
! RUN: OMP_NUM_THREADS=2 mpiexec.mpich -launcher fork -hosts 127.0.0.1 -n 2 ./cluster | FileCheck %s
! RUN: cmp plate.nc alone.nc
! CHECK: 2 ranks wrote plate.nc; the mean temperature is 25.000
program cluster
  use mpi_f08
  use netcdf
  implicit none
  integer, parameter :: n = 480, steps = 50
  real(8), allocatable :: u(:, :), plate(:, :)
  integer :: rank, ranks, left, right, width, first, step, support, j

  call mpi_init_thread(mpi_thread_funneled, support)
  call mpi_comm_rank(mpi_comm_world, rank)
  call mpi_comm_size(mpi_comm_world, ranks)
  if (mod(n, ranks) /= 0) error stop 'the number of ranks must divide 480'
  left = merge(mpi_proc_null, rank - 1, rank == 0)
  right = merge(mpi_proc_null, rank + 1, rank == ranks - 1)
  width = n / ranks
  first = rank * width

  allocate (u(0:n + 1, 0:width + 1), source=0d0)
  do j = 1, width
    if (first + j > n / 4 .and. first + j <= 3 * n / 4) u(n / 4 + 1:3 * n / 4, j) = 100
  end do

  !$omp parallel
  do step = 1, steps
    !$omp master
    call pass_column(u(:, width), right, u(:, 0), left)
    call pass_column(u(:, 1), left, u(:, width + 1), right)
    !$omp end master
    !$omp barrier
    !$omp workshare
    u(1:n, 1:width) = (u(:n - 1, 1:width) + u(2:, 1:width) + u(1:n, :width - 1) + u(1:n, 2:)) / 4
    !$omp end workshare
  end do
  !$omp end parallel

  allocate (plate(n, merge(n, 0, rank == 0)))
  call mpi_gather(u(1:n, 1:width), n * width, mpi_real8, plate, n * width, mpi_real8, 0, mpi_comm_world)
  if (rank == 0) then
    call write_plate('plate.nc')
    print '(i0, a, f0.3)', ranks, ' ranks wrote plate.nc; the mean temperature is ', sum(plate) / size(plate)
  end if
  call mpi_finalize

contains

  subroutine pass_column(sent, destination, received, source)
    real(8), intent(in) :: sent(:)
    real(8), intent(inout) :: received(:)
    integer, intent(in) :: destination, source
    call mpi_sendrecv(sent, size(sent), mpi_real8, destination, 0, received, size(received), mpi_real8, source, 0, &
                      mpi_comm_world, mpi_status_ignore)
  end subroutine

  subroutine write_plate(path)
    character(*), intent(in) :: path
    integer :: file, x, y, temperature
    call check(nf90_create(path, nf90_clobber, file))
    call check(nf90_def_dim(file, 'x', n, x))
    call check(nf90_def_dim(file, 'y', n, y))
    call check(nf90_def_var(file, 'temperature', nf90_double, [x, y], temperature))
    call check(nf90_enddef(file))
    call check(nf90_put_var(file, temperature, plate))
    call check(nf90_close(file))
  end subroutine

  subroutine check(status)
    integer, intent(in) :: status
    if (status /= nf90_noerr) error stop trim(nf90_strerror(status))
  end subroutine
end program
