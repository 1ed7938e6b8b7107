! Output neither pins a scalar in memory nor copies an array.
!
! RUN: %situ -O2 --emit=ir %s | FileCheck %s --implicit-check-not=buffer_alloc --implicit-check-not=copy_in

! CHECK-LABEL: func @scalar_by_value_
! CHECK-NOT: {{situ_io_write }}
! CHECK: situ_io_write_scalar
subroutine scalar_by_value(n)
  integer :: n, doubled
  doubled = 2*n
  print *, doubled
end subroutine

! CHECK-LABEL: func @section_in_one_call_
! CHECK-NOT: {{ (do|array_loop) }}
! CHECK: {{situ_io_write }}
subroutine section_in_one_call(a)
  real :: a(:, :)
  print *, a(2, ::3)
end subroutine

! CHECK-LABEL: func @expression_by_element_
! CHECK: situ_io_write_scalar
subroutine expression_by_element(a, b)
  real :: a(:, :), b(:, :)
  print *, a + transpose(b)
end subroutine
