! As in gfortran, the first value of a structure constructor may be a whole ancestor, at any distance.
program ancestor_in_constructor
  implicit none
  type :: root
    integer :: a, b
  end type
  type, extends(root) :: middle
    integer :: c
  end type
  type, extends(middle) :: leaf
    integer :: d
  end type
  type(leaf) :: x

  x = leaf(root(1, 2), 3, 4)
  if (any([x%a, x%b, x%c, x%d] /= [1, 2, 3, 4])) error stop 1
  x = leaf(middle(root(5, 6), 7), 8)
  if (any([x%a, x%b, x%c, x%d] /= [5, 6, 7, 8])) error stop 2
end program
