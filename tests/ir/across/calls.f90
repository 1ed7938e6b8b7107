! A procedure that iterates is inlined into a loop, so that several calls can run together.
! RUN: %situ -O2 --print-after=across -c %s -o %t.o | FileCheck %s
! RUN: %situ -O2 %s -o %t && %t
module roots
contains
  elemental real(8) function cube_root(a) result(x)
    real(8), intent(in) :: a
    x = a
    do while (abs(x**3 - a) > 1d-12*a)
      x = (2*x + a/x**2)/3
    end do
  end function

  ! CHECK-LABEL: func @__roots_MOD_many(
  ! CHECK:         do independent across
  subroutine many(a, x)
    real(8) :: a(:), x(:)
    x = cube_root(a)
  end subroutine

  ! CHECK-LABEL: func @__roots_MOD_few(
  ! CHECK:         call @__roots_MOD_cube_root
  subroutine few(a, x)
    real(8) :: a(3), x(3)
    do i = 1, 3
      x(i) = cube_root(a(i))
    end do
  end subroutine
end module

program main
  use roots
  real(8) :: x(23)
  call many([(real(i, 8)**3, i=1, 23)], x)
  if (any(abs(x - [(i, i=1, 23)]) > 1d-9)) stop 1
end
