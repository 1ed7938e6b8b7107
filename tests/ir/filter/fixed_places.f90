! The test may read a dummy of untrusted size early, once some trip is seen to read it. Here none does in the second call.
! RUN: %situ -O2 --print-after=filter -fsyntax-only %s | FileCheck %s
! RUN: %situ -O3 -march=native -fno-inline --verify-each %s -o %t && %t
module pairs
  real, allocatable :: r(:, :)
contains
  ! CHECK-LABEL: func @__pairs_MOD_list_near
  ! CHECK: popcount
  subroutine list_near(centre, skipped, near, found)
    real :: centre(2)
    integer :: skipped, near(*), found
    found = 0
    do j = 1, size(r, 2)
      if (j <= skipped) cycle
      if ((r(1, j) - centre(1))**2 + (r(2, j) - centre(2))**2 < 5) then
        found = found + 1
        near(found) = j
        if (found == 4) return
      end if
    end do
  end subroutine
end module

use pairs
real, pointer, contiguous, volatile :: nowhere(:) => null()
integer :: near(4), found
r = reshape([(real(mod(j, 50)), 0.0, j = 1, 200)], [2, 200])
do k = 0, 70
  call list_near([70.0 - 21, 1.0], k, near, found)
  if (found /= 4) error stop 1
  if (any(near /= pack([(j, j = 1, 200)], [(j > k .and. mod(j, 50) > 47 .and. j <= near(4), j = 1, 200)]))) error stop 2
end do
call list_near(nowhere, 200, near, found)
if (found /= 0) error stop 3
end
