! A shared library, which smooth.py calls through ctypes.
!
! RUN: %situ -O2 -fPIC -shared %s -o %t.so && python3 %S/smooth.py %t.so | FileCheck %s
! CHECK: [0.0, 2.0, 4.0, 2.0, 0.0]
subroutine smooth(n, signal) bind(c)
  use iso_c_binding
  implicit none
  integer(c_int), value :: n
  real(c_double), intent(inout) :: signal(n)
  signal(2:n - 1) = (signal(:n - 2) + 2*signal(2:n - 1) + signal(3:))/4
end subroutine
