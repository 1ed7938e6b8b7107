! A sum in a dummy is carried, but not if the loop may see it under another name, or if it is volatile.
! RUN: %situ -O2 --print-after=accumulate -fsyntax-only %s | FileCheck %s
! RUN: %situ -O3 %s -o %t && %t
module sums
  real, target :: cells(4)
contains
  ! CHECK-LABEL: func @__sums_MOD_plain
  ! CHECK: do {{.*}} carry
  subroutine plain(a, s)
    real :: a(:), s
    do i = 1, size(a)
      s = s + a(i)
    end do
  end subroutine

  ! CHECK-LABEL: func @__sums_MOD_aliased
  ! CHECK-NOT: carry
  subroutine aliased(n, s)
    real, pointer :: s
    do i = 1, n
      s = s + cells(i)
    end do
  end subroutine

  ! CHECK-LABEL: func @__sums_MOD_watched
  ! CHECK-NOT: carry
  ! CHECK: return
  subroutine watched(n, s)
    real, volatile :: s
    do i = 1, n
      s = s + i
    end do
  end subroutine
end module

use sums
real, pointer :: p
cells = [1, 2, 3, 4]
total = 0
call plain(cells, total)
p => cells(3)
call aliased(4, p)
if (total /= 10 .or. cells(3) /= 16) error stop
end
