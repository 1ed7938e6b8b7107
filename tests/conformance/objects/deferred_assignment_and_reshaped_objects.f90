! A type whose abstract parent defers its assignment can be copied, and RESHAPE keeps the dynamic type of an array.
module fields
  type, abstract :: field
  contains
    procedure(assigns), deferred :: assign
    generic :: assignment(=) => assign
  end type
  abstract interface
    subroutine assigns(left, right)
      import
      class(field), intent(inout) :: left
      class(field), intent(in) :: right
    end subroutine
  end interface
  type, extends(field) :: counted
    integer :: k
  contains
    procedure :: assign
  end type
contains
  subroutine assign(left, right)
    class(counted), intent(inout) :: left
    class(field), intent(in) :: right
    select type (right)
    type is (counted)
      left%k = -right%k
    end select
  end subroutine
end module
program main
  use fields
  class(field), allocatable :: square(:, :), row(:)
  type(counted) :: one
  allocate (square, source=reshape([(counted(i), i = 1, 4)], [2, 2]))
  allocate (row, source=reshape(square, [4]))
  one = row(3)
  if (one%k /= -3) error stop 1
end program
