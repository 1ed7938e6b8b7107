! The name of a SELECT RANK may be remapped, as in gfortran. It must turn out to be contiguous.
!
! RUN: for level in -O0 -O2; do %situ $level %s -o %t && not %t 2>&1 | FileCheck %s || exit; done
! CHECK: 1 2 3 4 5 6
! CHECK: 'a' is not contiguous, so its rank cannot be remapped
program remapped_selected_rank
  implicit none
  integer :: grid(3, 2), i
  grid = reshape([(i, i=1, 6)], shape(grid))
  call show(grid)
  call show(grid(:2, :))
contains
  subroutine show(a)
    integer, intent(in), target :: a(..)
    integer, pointer :: flat(:)
    select rank (a)
    rank (2)
      flat(1:size(a)) => a
      print '(*(i2))', flat
      flush (6)
    end select
  end subroutine
end program
