! With halting on, the program's own exception ends it, and none that an optimiser would add does.
! RUN: %situ -O3 -march=native %s -o halts && not --crash ./halts > out 2>&1; FileCheck %s < out
! CHECK: survived 33
! CHECK: SIGFPE
! CHECK-NOT: overflowed
! Vector code stays where the IEEE modules are only asked about values, even beside a procedure that watches the flags.
! RUN: %situ -O3 -march=x86-64-v3 --emit=llvm %s -o - | FileCheck %s --check-prefix=FAST
! FAST: define {{.*}}MOD_replace_nans
! FAST-NOT: define {{.*}}MAIN
! FAST: fmul {{.*}}<4 x double>
module kernels
  implicit none
contains
  subroutine replace_nans(x)
    use ieee_arithmetic
    real(8), intent(inout) :: x(1000)
    x = merge(0d0, x * 3, ieee_is_nan(x))
  end subroutine

  subroutine invert_nonzero(x)
    real(8), intent(inout) :: x(99)
    where (x /= 0) x = 1 / x
    x(1) = maxval(x, x > 9)
  end subroutine
end module

program ieee_halting
  use ieee_exceptions
  use kernels
  implicit none
  real(8) :: x(99)
  integer :: i
  call ieee_set_halting_mode(ieee_usual, .true.)
  x = [(mod(i, 3), i = 1, 99)]
  call invert_nonzero(x)
  print '(a, i0)', 'survived ', count(x == 0)
  flush (6)
  x(1) = x(1) * 2
  print *, 'overflowed'
end program
