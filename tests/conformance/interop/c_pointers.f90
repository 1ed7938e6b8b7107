! F2018 18.2.3: C_LOC and C_F_POINTER, and C_FUNLOC and C_F_PROCPOINTER, undo each other.
module c_pointers_support
  use iso_c_binding
  implicit none
  type, bind(c) :: pair
    integer(c_int) :: key
    real(c_double) :: weight
  end type
  interface
    function strlen(text) bind(c)
      import
      character(kind=c_char), intent(in) :: text(*)
      integer(c_size_t) :: strlen
    end function
    function calloc(count, size) bind(c)
      import
      integer(c_size_t), value :: count, size
      type(c_ptr) :: calloc
    end function
    subroutine free(block) bind(c)
      import
      type(c_ptr), value :: block
    end subroutine
    subroutine qsort(base, count, size, compare) bind(c)
      import
      type(c_ptr), value :: base
      integer(c_size_t), value :: count, size
      type(c_funptr), value :: compare
    end subroutine
  end interface
contains
  integer(c_int) function by_key(left, right) bind(c)
    type(pair), intent(in) :: left, right
    by_key = left%key - right%key
  end function
end module

program c_pointers
  use c_pointers_support
  implicit none
  integer(c_int), target :: a(6), scalar
  integer(c_int), pointer :: matrix(:, :), alias
  real(c_double), pointer :: block(:)
  type(pair), target :: pairs(3)
  type(c_ptr) :: address
  procedure(by_key), pointer :: compare
  character(kind=c_char), target :: text(3)
  character(3), pointer :: word

  a = [1, 2, 3, 4, 5, 6]
  call c_f_pointer(c_loc(a), matrix, [2_8, 3_8])
  matrix(2, :) = 0
  if (any(shape(matrix) /= [2, 3]) .or. any(lbound(matrix) /= 1) .or. any(a /= [1, 0, 3, 0, 5, 0])) error stop 1
  scalar = 1
  address = c_loc(scalar)
  call c_f_pointer(address, alias)
  alias = 2
  if (scalar /= 2 .or. .not. associated(alias, scalar)) error stop 2
  if (.not. c_associated(address) .or. c_associated(address, c_loc(a))) error stop 3
  if (.not. c_associated(c_loc(a(3)), c_loc(matrix(1, 2)))) error stop 4
  address = c_null_ptr
  if (c_associated(address) .or. c_associated(address, address)) error stop 5

  address = calloc(5_c_size_t, c_sizeof(0.0_c_double))
  call c_f_pointer(address, block, [5])
  block(2:) = block(:4) + 1
  if (sum(block) /= 4) error stop 6
  call free(address)

  pairs = [pair(3, 0.5), pair(1, 1.5), pair(2, 2.5)]
  call qsort(c_loc(pairs), size(pairs, kind=c_size_t), c_sizeof(pairs(1)), c_funloc(by_key))
  if (any(pairs%weight /= [1.5, 2.5, 0.5])) error stop 7
  call c_f_procpointer(c_funloc(by_key), compare)
  if (compare(pairs(3), pairs(1)) /= 2) error stop 8

  text = ['o', 'k', c_null_char]
  call c_f_pointer(c_loc(text), word)
  if (strlen(text) /= 2 .or. strlen('four'//c_null_char) /= 4 .or. word(:2) /= 'ok') error stop 9
end program
