! F2018 16.10.2, 17, 18.2: the constants, types and procedures of the intrinsic modules, also when renamed or passed on.
module passed_on
  use, intrinsic :: iso_fortran_env, only: wide => real64, int8, iostat_end, real_kinds
  use, intrinsic :: iso_c_binding, only: address_of => c_loc, c_ptr, c_null_ptr, c_associated, c_f_pointer
end module

program intrinsic_modules
  use passed_on
  use iso_c_binding, only: c_int, c_null_char, c_associated
  use ieee_arithmetic, only: ieee_class, ieee_value, ieee_quiet_nan, ieee_negative_zero, ieee_is_nan, operator(==)
  implicit none
  integer(c_int), target :: n = 3
  integer(c_int), pointer :: alias
  type(c_ptr) :: p = c_null_ptr
  real(wide) :: x
  if (storage_size(x) /= 64 .or. huge(1_int8) /= 127 .or. .not. any(real_kinds == wide)) error stop 1
  if (.not. is_iostat_end(iostat_end) .or. iachar(c_null_char) /= 0) error stop 2
  if (c_associated(p)) error stop 3
  p = address_of(n)
  call c_f_pointer(p, alias)
  if (alias /= 3) error stop 4
  x = ieee_value(x, ieee_quiet_nan)
  if (.not. ieee_is_nan(x)) error stop 5
  x = ieee_value(x, ieee_negative_zero)
  if (.not. (ieee_class(x) == ieee_negative_zero)) error stop 6
end program
