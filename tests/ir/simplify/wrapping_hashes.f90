! Congruential generators overflow on purpose. Their signs, and subscripts made from them, are those of the wrapped value.
!
! RUN: for level in -O0 -O2; do %situ $level %s -o %t && %t | FileCheck %s || exit; done
! CHECK:      146 0 T 0
! CHECK-NEXT: 366 511 F 3298011952073619532
! CHECK-NEXT: 172 0 F 658254279741938347
program wrapping_hashes
  implicit none
  integer :: table(0:511), narrow, i
  integer(8) :: wide
  table = [(i, i=0, 511)]
  narrow = 10 + command_argument_count()
  wide = narrow
  do i = 1, 3
    narrow = narrow*1103515245 + 12345
    wide = wide*6364136223846793005_8 + 1442695040888963407_8
    print *, table(256 + narrow/2**24), table(max(0, min(511, narrow))), wide < 0, max(wide, 0_8)
  end do
end program
