! Fortran calls C and C calls Fortran, with strided and allocatable arrays. The C half is descriptors.c.
!
! RUN: %situ -O2 %s %S/descriptors.c -o %t && %t | FileCheck %s
module statistics
  use iso_c_binding
  implicit none
  integer(c_int), bind(c, name='call_count') :: calls = 0

  interface
    subroutine scale_matrix(matrix, factor) bind(c)
      import
      real(c_double), intent(inout) :: matrix(:, :)
      real(c_double), value :: factor
    end subroutine

    subroutine make_squares(squares, first, last) bind(c)
      import
      integer(c_int), allocatable, intent(out) :: squares(:)
      integer(c_int), value :: first, last
    end subroutine

    real(c_double) function mean_of_odd_positions() bind(c)
      import
    end function
  end interface
contains
  real(c_double) function mean(values) bind(c)
    real(c_double), intent(in) :: values(:)
    calls = calls + 1
    mean = sum(values)/size(values)
  end function
end module

program descriptors
  use statistics
  implicit none
  real(c_double) :: a(3, 2)
  integer(c_int), allocatable :: squares(:)

  a = 1
  call scale_matrix(a(::2, :), 5d0)
  ! CHECK: 5.0 1.0 5.0 5.0 1.0 5.0
  print '(*(f4.1))', a

  call make_squares(squares, -1, 3)
  ! CHECK-NEXT: -1 3 : 1 0 1 4 9
  print '(2i3, " :", *(i2))', lbound(squares), ubound(squares), squares
  deallocate (squares)

  ! CHECK-NEXT: 30.0
  ! CHECK-NEXT: 2 calls
  print '(f4.1)', mean_of_odd_positions()
  print '(i0, " calls")', calls
end program
