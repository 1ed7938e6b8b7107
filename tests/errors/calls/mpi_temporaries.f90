! A non-blocking call outlives the temporaries of its arguments.
subroutine post(a, at, n, request, error)
  real :: a(10)
  integer :: at(2), n, request, error
  integer, parameter :: table(3) = [1, 2, 3]
  call mpi_isend(2 * a, 10, 0, 0, 0, 0, request, error)      ! error: mpi_isend may use this value after it returns
  call mpi_send_init(a(at), 2, 0, 0, 0, 0, request, error)   ! error: assign it to a variable first
  call mpi_igatherv(a, 1, 0, a, 3 * at, at, 0, 0, 0, request, error)   ! error: mpi_igatherv may use this value
  call mpi_isend(n + 1, 1, 0, 0, 0, 0, request, error)       ! warning: mpi_isend may use this value
  call mpi_isend(table(:n), n - 1, 0, n + 1, 0, 0, request, error)
  call mpi_send(2 * a, 10, 0, 0, 0, 0, error)
end subroutine
