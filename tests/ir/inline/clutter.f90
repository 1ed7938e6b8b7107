! A procedure that is mostly calls, or loops that its data choose, stays a call. One whose options choose does not.
! RUN: %situ -O2 --passes=simplify,inline --emit=ir %s | FileCheck %s
module m
  implicit none
  interface
    subroutine complain(text)
      character(*), intent(in) :: text
    end subroutine
  end interface
contains
  function ramp(low, high, n) result(x)
    real, intent(in) :: low, high
    integer, intent(in) :: n
    real :: x(n)
    integer :: i
    if (low == high) then
      x = low
    else if (low == -high) then
      x = high*[(real(2*i - n - 1)/(n - 1), i = 1, n)]
    else
      x = low + (high - low)*[(real(i - 1)/(n - 1), i = 1, n)]
    end if
  end function

  function power(a, order) result(x)
    real, intent(in) :: a(:)
    integer, intent(in) :: order
    real :: x(size(a))
    if (order == 1) then
      x = a
    else if (order == 2) then
      x = a*a
    else
      x = a*a*a
    end if
  end function

  subroutine require(holds, text)
    logical, intent(in) :: holds
    character(*), intent(in) :: text
    if (.not. holds) call complain('not '//text)
  end subroutine

  ! CHECK-LABEL: func @__m_MOD_caller
  ! CHECK: call @__m_MOD_require
  ! CHECK: call @__m_MOD_ramp
  ! CHECK-NOT: call
  ! CHECK: return
  subroutine caller(a, b, low)
    real, intent(inout) :: a(:), b(:)
    real, intent(in) :: low
    call require(low > 0, 'positive')
    a = a + ramp(low, 1.0, size(a))
    b = b + power(a, 2)
  end subroutine
end module
