! An unseen subroutine may finish a transfer into x, but that cannot matter on a path that stops.
! RUN: %situ --passes=simplify --emit=ir %s | FileCheck %s
module checks
contains
  subroutine stop_unless(is_valid, code)
    logical :: is_valid
    if (is_valid) return
    call report
    if (code > 0) error stop 1
    error stop 2
  end subroutine
  subroutine warn_unless(is_valid, code)
    logical :: is_valid
    if (is_valid) return
    call report
    if (code > 0) return
    error stop 2
  end subroutine
  ! CHECK-LABEL: func @__checks_MOD_stopping
  ! CHECK-NOT: load
  subroutine stopping(x, y)
    real :: x(:), y
    x(1) = 2
    call stop_unless(.false., 1.)
    y = x(1)
  end subroutine
  ! CHECK-LABEL: func @__checks_MOD_returning
  ! CHECK: load
  subroutine returning(x, y)
    real :: x(:), y
    x(1) = 2
    call warn_unless(.false., 1.)
    y = x(1)
  end subroutine
end module
