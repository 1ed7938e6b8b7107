! A pass refuses IR that passes.def says it must not meet. The usual pipeline skips what it is too late for.
! RUN: not %situ -O2 --passes=fuse --emit=ir %s 2>&1 | FileCheck %s --check-prefix=EARLY
! RUN: %situ -O1 --print-after=buffers -c %s -o %t.o > %t.sir
! RUN: not %situ --passes=buffers --emit=ir %t.sir 2>&1 | FileCheck %s --check-prefix=LATE
! RUN: %situ -O2 --verify-each %t.sir -o %t && %t | FileCheck %s

! EARLY: error: the pass 'fuse' needs IR without array statements
! LATE: error: the pass 'buffers' needs IR whose buffers are not yet placed
! CHECK: 100000
program main
  integer :: a(100000), v(100000), i
  v = [(100001 - i, i=1, 100000)]
  a = [(i, i=1, 100000)]
  a = a(v)
  print *, a(1)
end program
