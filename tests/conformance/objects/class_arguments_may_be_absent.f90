! An unallocated or disassociated polymorphic actual argument is absent for an optional dummy of any form.
! Internal procedures see their host's polymorphic dummies, and an INTENT(IN) pointer accepts any target that suits it.
program main
  implicit none
  type base
    integer :: i = 1
  end type
  type, extends(base) :: child
    integer, allocatable :: j
  end type
  class(base), allocatable :: s, v(:)
  class(base), pointer :: p => null()
  type(child), pointer :: exact
  type(child), target :: c(2)
  if (count_of(s, v, v, s, v, p) /= 0 .or. count_of() /= 0) error stop 1
  allocate (s, source=child(1, 2))
  allocate (v(2), source=s)
  p => c(2)
  if (count_of(s, v, v, s, v, p) /= 63) error stop 2
  exact => c(1)
  if (.not. is_child(exact) .or. .not. is_child(c(2)) .or. .not. is_child(p) .or. is_child(c(1)%base)) error stop 3
  call maybe_renew()
  call maybe_renew(s)
  if (.not. same_type_as(s, base())) error stop 4
  call host(v, v(2))
contains
  integer function count_of(a, b, c, d, e, f)
    class(base), optional :: a, b(:), c(2)
    class(base), optional, value :: d
    type(base), optional :: e(*)
    class(*), optional :: f
    count_of = sum([1, 2, 4, 8, 16, 32], [present(a), present(b), present(c), present(d), present(e), present(f)])
    if (present(c)) then
      if (.not. same_type_as(c, d) .or. c(2)%i + e(2)%i /= 2) error stop 5
    end if
  end function
  logical function is_child(x)
    class(base), pointer, intent(in) :: x
    is_child = same_type_as(x, child())
  end function
  subroutine maybe_renew(x)
    class(base), allocatable, optional, intent(inout) :: x
    if (present(x)) x = base(x%i)
  end subroutine
  subroutine host(array, scalar)
    class(base), intent(in) :: array(0:), scalar
    block
      if (lbound(array, 1) /= 0 .or. .not. same_type_as(array(1), scalar)) error stop 6
    end block
  end subroutine
end program
