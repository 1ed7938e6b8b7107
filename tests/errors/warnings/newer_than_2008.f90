! flags: -std=f2008
module recent
  implicit none (type) ! error: IMPLICIT NONE with a list is from Fortran 2018, but -std= asks for Fortran 2008
  generic :: either => any_rank ! error: GENERIC outside a type
  interface
    subroutine apart(x)
      import, none ! error: IMPORT with ONLY or NONE
      type(*) :: x ! error: TYPE(*)
    end subroutine
  end interface
contains
  non_recursive subroutine any_rank(a, b) ! error: NON_RECURSIVE
    real :: a(..) ! error: assumed rank
    real, dimension(..) :: b ! error: assumed rank
    select rank (a) ! error: SELECT RANK
    end select
  end subroutine
  pure subroutine halt(code)
    integer, intent(in) :: code
    error stop 1 ! error: ERROR STOP in a pure procedure
  end subroutine
  subroutine loops(a, code)
    real, contiguous :: a(:)
    real :: t
    integer :: i, code
    intrinsic :: rank ! error: Fortran 2008 has no intrinsic 'rank'
    block
      do concurrent (i = 1:3) local(t) ! error: locality
      end do
    end block
    do concurrent (i = 1:3) reduce(+:t) ! error: REDUCE is from Fortran 2023
    end do
    a = [(i, integer :: i = 1, 3)] ! error: a type in an implied DO
    t = norm2(a)
    call random_init(.true., .true.) ! warning: 'random_init' is an external procedure
    stop code ! error: a stop code that is not constant
    stop 1, quiet=.true. ! error: this specifier is from Fortran 2018
  end subroutine
end module
