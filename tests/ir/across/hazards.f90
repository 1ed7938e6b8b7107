! Loops that look fit for lanes, with a hazard each.
! RUN: %situ -O2 --print-after=across -c %s -o %t.o | FileCheck %s
! RUN: %situ -O3 -march=haswell --emit=llvm %s -o - | FileCheck %s --check-prefix=LLVM
! RUN: %situ -O0 %s -o %t.0 && %t.0 > %t.want
! RUN: %situ -O3 -march=native -ffp-model=strict %s -o %t && %t | diff - %t.want

! The records overlap, so each trip reads what the one before has stored.
! CHECK-LABEL: func @overlapping_(
! CHECK-NOT:     across
! CHECK:         return
subroutine overlapping(n, x)
  use iso_c_binding
  type, bind(c) :: triple
    real(8) :: first, second, third
  end type
  real(8), target :: x(n + 2)
  type(triple), pointer :: p
  real(8) :: s
  do j = 1, n
    call c_f_pointer(c_loc(x(j)), p)
    s = p%second
    do i = 1, 30
      s = s + 1/(i + s)
    end do
    p%third = s
  end do
end

! The lanes subscript with a value that is carried before them.
! CHECK-LABEL: func @cursor_(
! CHECK:         do independent across
subroutine cursor(n, steps, x, y)
  integer :: steps(n)
  integer(8) :: k
  real(8) :: x(0:*), y(n), s
  k = 0
  do j = 1, n
    s = x(k)
    do i = 1, 30
      s = s + 1/(i + s)
    end do
    y(j) = s
    k = k + steps(j)
  end do
end

! The trips of the inner loop come to share one work array.
! CHECK-LABEL: func @inner_work_array_(
! CHECK:         do independent across
! CHECK-NOT:       do independent {{.*[0-9]}} {
! CHECK:           store
subroutine inner_work_array(n, m, x, y)
  real(8) :: x(n, m), y(n, m)
  do j = 1, n
    do concurrent (k = 1:m)
      block
        real(8) :: w(40), s
        w(1) = x(j, k)
        w(2) = k
        w(1 + mod(k, 2)) = 3*w(1)
        s = 0
        do i = 1, m
          s = s + w(1 + iand(i, 1))
        end do
        y(j, k) = sqrt(abs(s))/(1 + s*s)
      end block
    end do
  end do
end

! Only k <= j keeps the subscript in bounds, and lanes that have finished go on counting.
! CHECK-LABEL: func @triangle_(
! CHECK:         do independent across
! LLVM-LABEL: define {{.*}}@triangle_(
! LLVM-NOT:     load <4 x double>
! LLVM:         {{^}}}
subroutine triangle(y)
  real(8) :: y(64), s
  real(8), save :: table(64) = [(i, i = 1, 64)]
  table(1) = y(1)
  do j = 1, 64
    s = 1
    do k = 1, j
      s = s/(2 + table(j - k + 1))
    end do
    y(j) = s
  end do
end

program main
  real(8) :: x(90), y(90)
  x = [(mod(i*i, 17)/4d0, i = 1, size(x))]
  y = 0
  call overlapping(43, x)
  call cursor(21, [(mod(i, 4), i = 1, 21)], x, y)
  print *, x, y
  call inner_work_array(18, 5, x, y)
  print *, y
  call triangle(y)
  print *, y
end
