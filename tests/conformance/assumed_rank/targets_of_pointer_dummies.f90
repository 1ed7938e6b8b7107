! An assumed-rank target may be given to an assumed-rank pointer with INTENT(IN) (F2018 15.5.2.7). An allocatable with
! INTENT(OUT) is deallocated only after all arguments have been evaluated (15.5.4).
program targets_of_pointer_dummies
  implicit none
  type :: base
    integer :: k = 1
  end type
  type, extends(base) :: child
    integer :: more = 2
  end type
  integer, target :: grid(0:3, 2)
  integer, allocatable, target :: row(:)
  type(child), target :: children(3), single

  grid = reshape([1, 2, 3, 4, 5, 6, 7, 8], [4, 2])
  call relay(grid(::2, :))
  allocate (row(-1:1), source=5)
  call relay_allocatable(row)
  children%k = [7, 8, 9]
  call relay_object(children)
  call relay_object(single)
  call reset(row, sum(row))
contains
  subroutine relay(x)
    integer, target :: x(..)
    call look(x, [1, 1], 16)
  end subroutine

  subroutine relay_allocatable(x)
    integer, allocatable, target :: x(..)
    call look(x, [-1], 15)
  end subroutine

  subroutine look(p, lowers, total)
    integer, pointer, intent(in) :: p(..)
    integer, intent(in) :: lowers(:), total
    if (.not. associated(p) .or. any(lbound(p) /= lowers)) error stop 1
    select rank (p)
    rank (1)
      if (sum(p) /= total) error stop 2
    rank (2)
      if (sum(p) /= total) error stop 3
    end select
  end subroutine

  subroutine relay_object(x)
    class(base), target :: x(..)
    call look_at_object(x)
    call look_at_base(x)
  end subroutine

  subroutine look_at_object(p)
    class(base), pointer, intent(in) :: p(..)
    if (.not. same_type_as(p, single)) error stop 4
  end subroutine

  subroutine look_at_base(p)
    type(base), pointer, intent(in) :: p(..)
    select rank (p)
    rank (1)
      if (any(p%k /= [7, 8, 9])) error stop 5
    end select
  end subroutine

  subroutine reset(x, total)
    integer, allocatable, intent(out) :: x(..)
    integer, intent(in) :: total
    if (allocated(x) .or. total /= 15) error stop 6
  end subroutine
end program
