! The source comes before the loop has named the array that it sweeps first.
! RUN: %situ -O2 --verify-each --explain=all %s -o %t 2>&1 | grep tiled: | FileCheck %s
! RUN: %situ -O0 %s -o %t.plain && %t.plain > expected
! RUN: SITU_WAVE_COLUMNS=2 %t | cmp - expected
module grids
  integer, allocatable :: a(:, :), b(:, :), c(:, :)
contains
  subroutine run(m, n)
    ! CHECK: [[@LINE+1]]:5: tiled
    do it = 1, 21
      a(m/2, n/2) = it
      call smooth(b, c, m, n)
      c = cshift(a, 1, 1)
      a(:, 1) = a(:, n)
    end do
  end subroutine
  subroutine smooth(to, from, m, n)
    integer :: to(0:, 0:), from(0:, 0:)
    to(:m-1, 1:n-2) = modulo(from(:m-1, :n-3) + 2*from(:m-1, 2:n-1), 1009)
  end subroutine
end module

use grids
integer, volatile :: m = 5, n = 90
a = reshape([(i, i = 1, m*n)], [m, n])
b = a
c = a
call run((m), (n))
print *, a, b, c
end
