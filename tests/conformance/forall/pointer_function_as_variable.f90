! The variable of an assignment in a FORALL may be a reference to a pointer function. All the references, and all the
! values, are evaluated before anything is stored (F2018 10.2.4.3.4).
module places
  use iso_c_binding
  implicit none
contains
  pure function element(address, i)
    type(c_ptr), value :: address
    integer, value :: i
    integer, pointer :: element, whole(:)
    call c_f_pointer(address, whole, [4])
    element => whole(i)
  end function
  pure function row(address, i)
    type(c_ptr), value :: address
    integer, value :: i
    integer, pointer :: row(:), whole(:, :)
    call c_f_pointer(address, whole, [2, 3])
    row => whole(i, :)
  end function
  pure function start(address, i)
    type(c_ptr), value :: address
    integer, value :: i
    character(:), pointer :: start
    character(3), pointer :: whole(:)
    call c_f_pointer(address, whole, [2])
    start => whole(i)(:i)
  end function
end module

program pointer_function_as_variable
  use places
  implicit none
  integer, target :: next(4) = [2, 3, 4, 1], grid(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  character(3), target :: words(2) = ['abc', 'def']
  integer :: i
  forall (i=1:4) element(c_loc(next), next(i)) = next(i) + 10*i
  if (any(next /= [41, 12, 23, 34])) error stop 1
  forall (i=1:2) row(c_loc(grid), i) = grid(3 - i, :)
  if (any(grid /= reshape([2, 1, 4, 3, 6, 5], [2, 3]))) error stop 2
  forall (i=1:2)
    where (grid(i, :) > 3) row(c_loc(grid), 3 - i) = -grid(i, :)
  end forall
  if (any(grid /= reshape([2, 1, 4, -4, -5, -6], [2, 3]))) error stop 3
  forall (i=1:2) start(c_loc(words), i) = words(3 - i)
  if (any(words /= ['dbc', 'abf'])) error stop 4
end program
