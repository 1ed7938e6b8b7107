! An inquiry about a variable is a constant expression wherever the property asked about is constant.
program inquiries
  implicit none
  real(8) :: grid(-1:3, 5:4, 2)
  character(7) :: names(4)
  integer(2) :: short
  complex :: z
  integer, parameter :: table(0:2) = 1
  integer, parameter :: bounds(*) = [lbound(grid), ubound(grid), shape(grid), size(grid), size(grid, 1), &
    lbound(grid(0:, :, 1)), ubound(grid(0::2, :, :), 1), lbound(table), lbound((table)), lbound(table + 1)]
  integer, parameter :: sizes(*) = [len(names), names%len, len(names(2)(2:4)), size(shape(short)), kind(grid), &
    z%kind, int(bit_size(short)), storage_size(names), storage_size(z), rank(grid)]
  integer, parameter :: models(*) = [digits(short), range(short), int(huge(short)), radix(grid), digits(grid), &
    precision(z), range(z), precision(grid), range(grid), minexponent(grid), maxexponent(grid)]
  integer, parameter :: kinds(*) = [selected_int_kind(2), selected_int_kind(3), selected_int_kind(9), &
    selected_int_kind(10), selected_int_kind(99), selected_real_kind(6), selected_real_kind(7), &
    selected_real_kind(r=38), selected_real_kind(99), selected_real_kind(1, 99999), selected_real_kind(99, 99999), &
    selected_char_kind('ASCII '), selected_char_kind('none')]
  real, parameter :: step = epsilon(step)

  if (any(bounds /= [-1, 1, 1, 3, 0, 2, 5, 0, 2, 0, 5, 1, 1, 2, 0, 1, 1])) error stop 1
  if (any(sizes /= [7, 7, 3, 0, 8, 4, 16, 56, 64, 3])) error stop 2
  if (any(models /= [15, 4, 32767, 2, 53, 6, 37, 15, 307, -1021, 1024])) error stop 3
  if (any(kinds /= [1, 2, 4, 8, -1, 4, 8, 8, -1, -2, -3, 1, -1])) error stop 4
  if (step /= 2.0**(-23) .or. tiny(step) /= 2.0**(-126) .or. huge(step) /= (2 - step) * 2.0**127) error stop 5
  call check_bounds(grid(:, :, 1), grid)
contains
  ! An empty dimension has a lower bound of one, which only run time can tell here.
  subroutine check_bounds(shaped, open_ended)
    real(8) :: shaped(4:, 4:), open_ended(2, 7:*)
    if (any(lbound(shaped) /= [4, 1]) .or. any(ubound(shaped) /= [8, 0])) error stop 6
    if (any(lbound(open_ended) /= [1, 7]) .or. size(open_ended, 1) /= 2) error stop 7
  end subroutine
end program
