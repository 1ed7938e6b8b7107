! A copy of a polymorphic variable has its dynamic type. An orphaned task copies a passed object when it is created.
! RUN: %S/on_teams %situ %s
module shapes
  implicit none
  type shape
    integer :: size = 1
  contains
    procedure :: area => plain_area
    procedure :: measure_later
  end type
  type, extends(shape) :: square
    integer, allocatable :: scale
  contains
    procedure :: area => square_area
  end type
contains
  integer function plain_area(self)
    class(shape), intent(in) :: self
    plain_area = self%size
  end function
  integer function square_area(self)
    class(square), intent(in) :: self
    square_area = self%scale * self%size**2
  end function
  subroutine measure_later(self, area)
    class(shape), intent(inout) :: self
    integer, intent(out) :: area
    !$omp task shared(area)
    area = self%area()
    !$omp end task
    self%size = 0
    !$omp taskwait
  end subroutine
  subroutine measure_all(all, total)
    class(shape), intent(in) :: all(0:)
    integer :: total, i
    !$omp parallel do firstprivate(all) reduction(+: total)
    do i = 0, 1
      total = total + all(i)%area()
    end do
  end subroutine
end module
program main
  use shapes
  implicit none
  class(shape), allocatable :: s
  integer :: area, total
  s = square(3, 2); total = 0
  !$omp parallel firstprivate(s) private(area)
  call s%measure_later(area)
  if (area /= 18 .or. s%size /= 0) error stop 1
  !$omp end parallel
  call measure_all([square(1, 1), square(2, 5)], total)
  if (total /= 21) error stop 2
  select type (s)
  type is (square)
    !$omp parallel
    !$omp atomic
    s%scale = max(s%scale, 4)
    !$omp end parallel
  end select
  if (s%area() /= 36) error stop 3
end program
