! A trampoline is made only for an internal procedure that is passed on and needs its host's variables.
! RUN: %situ --emit=ir --passes= %s | FileCheck %s

! CHECK-LABEL: func @captures_(%n: ptr target
! CHECK: call @situ_acquire_trampoline
! CHECK: trampoline
! CHECK: call @situ_release_trampoline
subroutine captures(n)
  call run(inner)
contains
  subroutine inner
    n = n + 1
  end subroutine
end subroutine

! CHECK-LABEL: func @only_calls_(%n: ptr size=4)
! CHECK-NOT: trampoline
! CHECK: call @only_calls.inner %n
subroutine only_calls(n)
  call inner
contains
  subroutine inner
    n = n + 1
  end subroutine
end subroutine

! CHECK-LABEL: func @MAIN__
! CHECK-NOT: trampoline
! CHECK: call @run_ @main.inner
program main
  n = 0
  call run(inner)
contains
  subroutine inner
    n = n + 1
  end subroutine
end program
