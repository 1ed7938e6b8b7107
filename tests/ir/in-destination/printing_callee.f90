! A function that prints can build its result in a target, unless it prints through a pointer.
! RUN: %situ -O2 -Warray-temporaries -c %s 2>&1 | FileCheck %s --implicit-check-not=warning
module printing_callee
  real, pointer :: watched(:)
contains
  subroutine client(a, b, n)
    real, target :: a(n), b(n)
    a = ramp(n)
    ! CHECK: printing_callee.f90:[[@LINE+1]]:5: warning:
    b = watching_ramp(n)
  end subroutine

  function ramp(n) result(r)
    real :: r(n)
    do i = 1, n
      r(i) = i
    end do
    print *, 'done', n
  end function

  function watching_ramp(n) result(r)
    real :: r(n)
    do i = 1, n
      r(i) = i
    end do
    print *, watched
  end function
end module
