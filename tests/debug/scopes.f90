! In gdb, a BLOCK's variable hides the outer one, `finish` shows a result, and a module's variables are visible anywhere.
! RUN: %situ -O0 -g %s -o %t
! RUN: sed -n 's/^ *! GDB: //p' %s > %t.gdb
! RUN: gdb -q -batch -nx -x %t.gdb %t 2>&1 | FileCheck %s
! RUN: %situ -O2 -g %s -o %t && %t
module settings
  integer :: table(0:2) = [4, 5, 6]
  real, allocatable :: weights(:)
  character(:), allocatable :: title
contains
  real(8) function halved(n, extra)
    integer, value :: n
    integer :: extra
    halved = (n + extra) / 2d0
  end function
end module

program scopes
  use settings
  integer :: k
  weights = [1.5, 2.5]
  title = 'first'
  k = 1
  block
    real(8) :: k
    k = halved(4, 1)
    if (k /= 2.5) error stop
  end block
  print *, k
end program

! GDB: break scopes.f90:14
! GDB: break scopes.f90:27
! GDB: break scopes.f90:29
! GDB: run
! CHECK: halved (n=4, extra=1) at
! GDB: print table(2)
! CHECK: = 6
! GDB: print weights
! CHECK-NEXT: = (1.5, 2.5)
! GDB: print title
! CHECK-NEXT: = 'first'
! GDB: finish
! CHECK: Value returned is {{.*}} = 2.5
! GDB: continue
! GDB: print k
! CHECK: {{^\$[0-9]+}} = 2.5
! GDB: continue
! GDB: print k
! CHECK: {{^\$[0-9]+}} = 1
