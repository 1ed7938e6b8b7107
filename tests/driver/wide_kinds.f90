! Kinds 10 and 16 in a static link, in the debugger, under -fdefault-real-8, and as text of the IR.
! RUN: %situ -cpp -static %s -o static && ./static | FileCheck %s
! RUN: %situ -cpp -O2 --emit=ir %s -o text.sir && %situ text.sir -o from_text && ./from_text | FileCheck %s
! CHECK: 0.33333333333333333333333333333333 0.333333333333333333 1267650600228229401496703205376 8
! RUN: %situ -cpp -fdefault-real-8 --run %s | FileCheck %s --check-prefix=PROMOTED
! PROMOTED: 376 16
! RUN: %situ -cpp -fdefault-real-8 -fdefault-double-8 --run %s | FileCheck %s
! RUN: %situ -cpp -g %s -o debugged
! RUN: gdb -batch -ex 'break wide_kinds.f90:28' -ex run -ex 'print q' -ex 'print e' -ex 'print z' ./debugged \
! RUN:   | FileCheck %s --check-prefix=GDB
! GDB: $1 = 0.333333333333333333333333333333333
! GDB: $2 = 0.3333333333333333333
! GDB: $3 = (0.333333333333333333333333333333333{{[0-9]*}},2)
#if !defined __GFC_REAL_10__ || !defined __GFC_REAL_16__ || !defined __GFC_INT_16__
#error a kind is not announced
#endif
program wide_kinds
  implicit none
  real(16) :: q
  real(10) :: e
  complex(16) :: z
  integer(16) :: i
  q = 1 / 3q0
  e = 1 / 3.0_10
  z = cmplx(q, 2, 16)
  i = 2_16**100
  if (z%re /= q) error stop 1
  print '(f34.32, 1x, f20.18, 2(1x, i0))', q, e, i, kind(1d0)
end program
