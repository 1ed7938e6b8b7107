! F2018 10.2.1.3 and 7.5.10: an allocatable takes the LBOUND of the value as it is written, whether or not assignment
! converts it. A function reference has lower bounds of 1, even if it gives a pointer.
program conversion_keeps_bounds
  implicit none
  type holder
    real, allocatable :: v(:)
  end type
  integer, parameter :: constant(-1:1) = [4, 5, 6]
  character(2), parameter :: words(3:4) = ['ab', 'cd']
  integer, target :: whole(0:3) = [1, 2, 3, 4]
  logical(1) :: flags(2:3, -2:-1) = .true.
  real, allocatable :: r(:)
  integer, allocatable :: k(:)
  logical, allocatable :: l(:, :)
  character(5), allocatable :: c(:)
  type(holder) :: h, several(2)
  integer :: i, status

  r = whole
  if (lbound(r, 1) /= 0 .or. r(0) /= 1) error stop 1
  r = constant
  if (lbound(r, 1) /= -1 .or. r(-1) /= 4) error stop 2
  r = real(whole)
  if (lbound(r, 1) /= 1) error stop 3
  r = real(constant)
  if (lbound(r, 1) /= 1) error stop 4
  r = whole(:)
  if (lbound(r, 1) /= 1) error stop 5
  l = flags
  if (any(lbound(l) /= [2, -2])) error stop 6
  c = words
  if (lbound(c, 1) /= 3 .or. c(4) /= 'cd') error stop 7
  h = holder(whole)
  if (lbound(h%v, 1) /= 0) error stop 8
  h = holder(constant)
  if (lbound(h%v, 1) /= -1) error stop 9
  forall (i=1:2) several(i) = holder(whole)
  if (lbound(several(2)%v, 1) /= 0) error stop 10
  allocate (k, source=view(), stat=status)
  if (lbound(k, 1) /= 1 .or. k(1) /= 1) error stop 11
  associate (x => view())
    if (x(lbound(x, 1)) /= 1 .or. x(ubound(x, 1)) /= 4) error stop 12
  end associate
contains
  function view()
    integer, pointer :: view(:)
    view => whole
  end function
end program
