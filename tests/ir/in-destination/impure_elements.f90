! Elements that an impure function computes go straight to a variable that it cannot see.
! RUN: %situ -O2 -Warray-temporaries -c %s 2>&1 | FileCheck %s --implicit-check-not=warning
! RUN: %situ -O2 %s -o %t && %t
module impure_elements
  integer :: calls = 0
  integer, allocatable :: seen(:)
contains
  subroutine fill(r, n)
    integer :: r(:)
    r(1:n) = [(counted(), i = 1, n)]
    ! CHECK: impure_elements.f90:[[@LINE+1]]:5: warning:
    seen(1:n) = [(watching(), i = 1, n)]
    ! CHECK: impure_elements.f90:[[@LINE+1]]:5: warning:
    r(1:n) = [(counted() + r(1), i = 1, n)]
  end subroutine

  integer function counted()
    calls = calls + 1
    counted = calls
  end function

  integer function watching()
    watching = sum(seen) + 1
  end function
end module

use impure_elements
integer :: r(3)
seen = [0, 0, 0]
call fill(r, 3)
if (any(r /= [5, 6, 7]) .or. any(seen /= 1)) error stop
end
