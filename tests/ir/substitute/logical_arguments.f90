! A cheap mask is computed at each of its uses, also past I/O; a costly one is kept.
! RUN: %situ -O1 -Warray-temporaries -c %s 2>&1 | FileCheck %s --implicit-check-not=warning
module logical_arguments
contains
  subroutine client(a, k)
    real :: a(:)
    k = first_and_count(a > 0)
    ! CHECK: logical_arguments.f90:[[@LINE+1]]:5: warning:
    k = k + first_and_count(exp(a) > 2)
  end subroutine

  integer function first_and_count(mask) result(k)
    logical, intent(in) :: mask(:)
    k = count(mask)
    if (k == 0) print *, 'none'
    k = k + findloc(mask, .true., 1)
  end function
end module
