! MERGE does not evaluate an unused operand that could fault. The standard allows this, and programs count on it.
!
! RUN: %situ -O0 -fcheck=all %s -o %t && %t
! RUN: %situ -O3 %s -o %t && %t
program merge_guards_its_operands
  implicit none
  integer :: zero, a(3), calls
  integer, pointer :: nothing => null()

  zero = command_argument_count()
  a = [2, 0, 3]
  if (merge(6/zero, -1, zero /= 0) /= -1 .or. any(merge(6/a, -1, a /= 0) /= [3, -1, 2])) error stop 1
  if (merge(a(zero), 7, zero > 0) /= 7 .or. merge(nothing, 8, associated(nothing)) /= 8) error stop 2
  if (defaulted() /= 9 .or. defaulted(4) /= 4) error stop 3
  calls = 0
  zero = merge(counted(), counted(), zero == 0)
  if (calls /= 2) error stop 4
contains
  integer function defaulted(n)
    integer, intent(in), optional :: n
    defaulted = merge(n, 9, present(n))
  end function

  integer function counted()
    calls = calls + 1
    counted = calls
  end function
end program
