! An element of a named constant, given to an array dummy, starts a sequence of the elements that follow it.
! gfortran 16 wrongly rejects this where the subscript is constant.
program constant_sequences
  implicit none
  integer, parameter :: table(5) = [1, 2, 4, 8, 16]
  integer, external :: outer_total
  integer :: i
  if (total(table(2)) /= 14 .or. outer_total(table(3)) /= 28) error stop 1
  do i = 1, 3
    if (total(table(i)) /= 7 * table(i)) error stop 2
  end do
contains
  integer function total(a)
    integer, intent(in) :: a(3)
    total = sum(a)
  end function
end program

integer function outer_total(a)
  integer, intent(in) :: a(*)
  outer_total = sum(a(:3))
end function
