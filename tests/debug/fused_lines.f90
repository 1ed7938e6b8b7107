! In a fused loop each instruction keeps the line of its own statement, which is how a profiler attributes time.
! RUN: %situ -O3 -march=x86-64-v3 -g --explain=all -c %s -o %t.o | FileCheck %s --check-prefix=EXPLAIN
! RUN: objdump -d %t.o | awk '/vdivpd/ { print "0x" $1; exit }' | tr -d : | addr2line -e %t.o | FileCheck %s --check-prefix=DIVIDE
! RUN: objdump -d %t.o | awk '/vsqrtpd/ { print "0x" $1; exit }' | tr -d : | addr2line -e %t.o | FileCheck %s --check-prefix=ROOT
! EXPLAIN: fused: by element
subroutine both(a, b, c, n)
  integer, intent(in) :: n
  real(8), intent(inout) :: a(n), b(n), c(n)
  b = 1 / a    ! DIVIDE: fused_lines.f90:[[@LINE]]
  c = sqrt(b)  ! ROOT: fused_lines.f90:[[@LINE]]
end subroutine
