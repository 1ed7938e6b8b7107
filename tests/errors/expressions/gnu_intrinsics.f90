! Misuse of the intrinsics that go beyond Fortran 2018.
subroutine declared(n)
  intrinsic :: etime, signal, and, srand
  x = etime(n)            ! error: must be real, not integer
  call signal(2, 1.5)     ! error: must be a procedure or an integer
  n = and(n, .true.)      ! error: must both be integer or both be logical
  x = srand(1)            ! error: 'srand' is not a function
end subroutine

pure real function noise()
  noise = rand()          ! error: 'rand' is not pure
end function

subroutine undeclared(line)
  character(*) :: line
  character(:), allocatable :: words(:)
  call unlink(1, 2, 3)    ! warning: so it is taken for an external procedure
end subroutine
