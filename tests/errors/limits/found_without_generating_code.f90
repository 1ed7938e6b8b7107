! What code cannot be generated for is refused by semantic analysis.
! flags: -fsyntax-only
subroutine strings(names) bind(c)   ! error: not supported: an explicit-shape or assumed-size array of assumed length
  character(*) :: names(*)
end subroutine

subroutine not_main() bind(c, name='main')
end subroutine

program limits                      ! error: has the same global name as 'not_main'
  interface
    character(*) function text()
    end function
  end interface
  common /shared/ x
  logical :: mask(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
  integer, save :: zeros(200000000) = 0
  integer, save :: one(200000000)   ! error: the initial value of 'one' takes more than 512 MiB
  data one(7)/1/
  print *, text()                   ! error: not supported: a call to a function whose result has an assumed length
  forall (i=1:1)                    ! error: not supported: a FORALL whose indices and masks have more than 15
    where (mask) mask = .false.
  end forall
end program

subroutine caller()
  call shared()                     ! error: 'shared' has the same global name as 'shared'
end subroutine
