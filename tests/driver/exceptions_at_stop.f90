! STOP lists the signalling exceptions only under -ffpe-trap, which keeps guarded arithmetic from raising any.
! RUN: %situ -O3 %s -o %t && %t 2>&1 | FileCheck %s --implicit-check-not=signalling
! RUN: %situ -O3 -ffpe-trap=invalid %s -o %t && %t 2>&1 | FileCheck %s --check-prefix=TRAPS
program exceptions_at_stop
  real, volatile :: x = 0
  x = 1/x
  stop 'done'
end program
! CHECK: STOP done
! TRAPS: signalling: IEEE_DIVIDE_BY_ZERO
