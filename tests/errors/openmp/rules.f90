! flags: -fopenmp
subroutine structure(n)
  !$omp end single                 ! error: has no SINGLE to end
  !$omp do                         ! error: DO must be followed by a DO loop
  n = 1
  !$omp parallel do
  do i = 1, n
    if (i > 2) exit                ! error: out of a loop that OpenMP shares out
    if (i > 3) return              ! error: out of an OpenMP DO
    if (i > 4) go to 10            ! error: cannot be left by a jump
    !$omp barrier                  ! error: BARRIER cannot be inside DO
    !$omp ordered                  ! error: needs the clause ORDERED
    !$omp end ordered
  end do
10 continue
  !$omp do collapse(2)             ! error: this needs 2 DO loops
  do i = 1, n
  end do
  !$omp do collapse(2)
  do i = 1, n
    do j = 1, i                    ! error: not supported: collapsed loops whose bounds depend
    end do
  end do
  !$omp critical (a)
  !$omp end critical (b)           ! error: must have the name
  !$omp atomic
  n = i + 1                        ! error: has its variable as an operand
  !$omp workshare
  print *                          ! error: WORKSHARE holds only
  !$omp end workshare
  !$omp cancel do                  ! error: directly inside the construct that it cancels
  if (n > 0) then
    !$omp master                   ! error: has no END MASTER
  end if
end subroutine
subroutine clauses(a, n, any_rank)
  real :: a(*), any_rank(..)
  logical :: flag
  integer, save :: own
  !$omp threadprivate(own)
  !$omp parallel default(none)     ! error: must say whether 'n' is shared
  n = own
  !$omp end parallel
  !$omp parallel private(a)        ! error: its size is assumed
  !$omp end parallel
  !$omp parallel private(any_rank) ! error: its rank or its type is assumed
  !$omp end parallel
  !$omp parallel private(own)      ! error: it is THREADPRIVATE
  !$omp end parallel
  !$omp parallel copyin(n)         ! error: is not THREADPRIVATE
  !$omp end parallel
  !$omp parallel shared(n) private(n)  ! error: already in a clause
  !$omp end parallel
  !$omp parallel reduction(+: flag)    ! error: there is no reduction '+' for 'flag'
  !$omp end parallel
  !$omp parallel schedule(static)  ! error: does not take this SCHEDULE clause
  !$omp end parallel
  !$omp task depend(mutexinoutset: n)  ! error: not supported: the dependence type
  !$omp end task
end subroutine
pure subroutine quiet
  !$omp flush                      ! error: not allowed in a pure procedure
end subroutine
