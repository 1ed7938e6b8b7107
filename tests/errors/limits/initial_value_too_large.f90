! A static variable with an initial value that is not zero must fit in the object file.
module initial_value_too_large
  type cell
    integer :: state = 1
  end type
  integer :: threes(1000000000) = 3   ! error: the initial value of 'threes' takes more than 512 MiB
  type(cell) :: cells(1000000000)     ! error: the initial value of 'cells' takes more than 512 MiB
  integer, target :: first
  type link
    integer, pointer :: next => first
  end type
  type(link) :: links(1000000000)     ! error: the initial value of 'links' takes more than 512 MiB
  integer :: undefined(1000000000)
end module
