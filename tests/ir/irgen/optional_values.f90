! An optional VALUE number travels as in gfortran: by value, with a flag that comes after the dummies and before the
! lengths.
! RUN: %situ -O0 --emit=ir %s | FileCheck %s
! CHECK: @takes_({{[^,]*}}i32, {{[^,]*}}ptr{{[^,]*}}, {{[^,]*}}f64, {{[^,]*}}i8, {{[^,]*}}i8, {{[^,]*}}i64)
subroutine takes(n, text, x)
  implicit none
  integer, optional, value :: n
  character(*) :: text
  real(8), optional, value :: x
  if (present(n) .and. present(x)) write (text, *) n, x
end subroutine
