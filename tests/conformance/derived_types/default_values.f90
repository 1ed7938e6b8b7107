! F2018 7.5.4.6: default values apply to static, local and allocated objects, to results and to INTENT(OUT) dummies.
! An explicit initial value overrides them.
module defaults
  implicit none
  integer, target :: anchor(4) = [1, 2, 3, 4]
  type inner
    integer :: n = 7
    character(3) :: word = 'ab'
    logical :: flags(2) = .true.
  end type
  type outer
    real(8) :: undefined
    type(inner) :: plain(2), special = inner(n=8)
    complex :: z = (1, 2)
    integer, allocatable :: items(:)
    integer, pointer :: p(:) => null()
  end type
  type, extends(inner) :: child
    integer :: more = 9
  end type
  type(outer) :: in_module(2)
  type(inner) :: given = inner(1, 'xyz', [.false., .true.])
  type(inner), parameter :: constants(2) = [inner(), inner(n=2)]
  integer, pointer :: initial(:) => anchor(2:4:2), element => anchor(3)
contains
  logical function is_fresh(x)
    type(outer), intent(in) :: x
    is_fresh = all(x%plain%n == 7) .and. x%plain(2)%word == 'ab' .and. all(x%plain(1)%flags) .and. x%special%n == 8 &
               .and. x%z == (1, 2) .and. .not. allocated(x%items) .and. .not. associated(x%p)
  end function
  subroutine spoil(x)
    type(outer), intent(inout) :: x
    x%plain%n = 0
    x%z%im = 0
    x%items = [1]
    x%p => anchor
  end subroutine
  subroutine reset(one, several)
    type(outer), intent(out) :: one, several(:)
  end subroutine
  subroutine with_locals(n)
    integer, intent(in) :: n
    type(outer) :: one, several(n)
    if (.not. (is_fresh(one) .and. is_fresh(several(n)))) error stop 1
    call spoil(one)
    call spoil(several(n))
  end subroutine
  type(outer) function untouched()
    untouched%undefined = 0
  end function
end module

program default_values
  use defaults
  implicit none
  type(outer) :: x, y(3)
  type(outer), allocatable :: z(:)
  type(outer), pointer :: p
  type(child) :: c
  integer :: i
  call with_locals(2)
  call with_locals(2)
  allocate (z(2), p)
  if (.not. (is_fresh(in_module(2)) .and. is_fresh(z(2)) .and. is_fresh(p) .and. is_fresh(untouched()))) error stop 2
  call spoil(p)
  deallocate (p)
  call spoil(x)
  call spoil(y(2))
  call spoil(y(3))
  call reset(x, y(1:3:2))
  if (.not. is_fresh(x) .or. .not. is_fresh(y(3)) .or. is_fresh(y(2))) error stop 3
  if (given%n /= 1 .or. given%word /= 'xyz' .or. given%flags(1)) error stop 4
  i = 2
  if (constants(i)%n /= 2 .or. constants(i - 1)%word(i:i) /= 'b') error stop 5
  if (c%n /= 7 .or. c%inner%word /= 'ab' .or. c%more /= 9) error stop 6
  if (any(initial /= [2, 4]) .or. element /= 3) error stop 7
end program
