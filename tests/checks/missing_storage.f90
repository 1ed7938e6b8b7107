! -fcheck=all finds each use of a variable that is unallocated, disassociated or absent.
! With no argument the program does all that may be done with such variables.
!
! RUN: for flags in -O0 -O3; do \
! RUN:   %situ $flags -fcheck=all %s -o %t && %t >/dev/null && \
! RUN:   for mistake in $(seq 53); do not %t $mistake 2>&1; done | FileCheck %s || exit; \
! RUN: done
module callees
  implicit none
contains
  subroutine takes_array(x)
    integer :: x(:)
  end subroutine
  subroutine takes_explicit(x)
    integer :: x(1)
  end subroutine
  subroutine takes_scalar(x)
    integer :: x
  end subroutine
  subroutine takes_string(x)
    character(*) :: x
  end subroutine
  subroutine takes_allocatable(x)
    integer, allocatable :: x(:)
  end subroutine
  subroutine may_lack(scalar, array, explicit, string, owner, pointer, view)
    integer, optional :: scalar, array(:), explicit(3)
    character(2), optional :: string
    integer, optional, allocatable :: owner(:)
    integer, optional, pointer :: pointer
    integer, optional, pointer, intent(in) :: view(:)
    if (present(scalar) .or. present(array) .or. present(explicit) .or. present(string)) error stop 2
    if (present(owner) .or. present(pointer) .or. present(view)) error stop 3
  end subroutine
  elemental integer function sum_of_present(x, y)
    integer, intent(in) :: x
    integer, intent(in), optional :: y
    sum_of_present = x
    if (present(y)) sum_of_present = x + y
  end function
  function unallocated()
    integer, allocatable :: unallocated(:)
  end function
  function disassociated()
    integer, pointer :: disassociated
    disassociated => null()
  end function
end module

program missing_storage
  use callees
  implicit none
  type cell
    integer :: n = 0
    integer, allocatable :: v(:)
    type(cell), pointer :: next => null()
  end type
  integer :: a(3), mistake, one, i
  integer, allocatable, target :: h(:)
  integer, pointer :: p(:) => null(), q => null()
  real, allocatable :: x(:), y
  character(:), allocatable :: s
  character(8) :: argument
  procedure(), pointer :: action => null()
  type(cell) :: c
  namelist /group/ h

  call get_command_argument(1, argument)
  read (argument, '(i8)') mistake
  one = command_argument_count()
  a = 1
  select case (mistake)
  case (0)
    call may_lack(q, h, p, s)
    call may_lack(disassociated(), c%v)
    call takes_allocatable(h)
    call move_alloc(c%v, h)
    c = cell(1, h, c%next)
    q => disassociated()
    a = sum_of_present(a, p) + sum_of_present(a, q)
    if (associated(p, p) .or. allocated(s)) error stop 4
    forall (i=1:one) s(i:i) = 'x'
    call lacks_arguments()
  case (1)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    print *, h
  case (2)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    print *, q
  case (3)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    read (argument, *) q
  case (4)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    write (s, *) one
  case (5)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    print *, trim(s)
  case (6)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    one = len(s)
  case (7)
    ! CHECK: :[[@LINE+1]]:{{.*}}'p' is not associated
    one = size(p)
  case (8)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    a = q
  case (9)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    a = a*q
  case (10)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    call takes_array(h)
  case (11)
    ! CHECK: :[[@LINE+1]]:{{.*}}'p' is not associated
    call takes_explicit(p)
  case (12)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    call takes_scalar(q)
  case (13)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    call takes_string(s)
  case (14)
    ! CHECK: :[[@LINE+1]]:{{.*}}'c%next' is not associated
    call takes_scalar(c%next%n)
  case (15)
    ! CHECK: :[[@LINE+1]]:{{.*}}'c%v' is not allocated
    a = c%v
  case (16)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    c = cell(q)
  case (17)
    ! CHECK: :[[@LINE+1]]:{{.*}}'c%next' is not associated
    c = (c%next)
  case (18)
    ! CHECK: :[[@LINE+1]]:{{.*}}'x' is not allocated
    call random_number(x)
  case (19)
    ! CHECK: :[[@LINE+1]]:{{.*}}'y' is not allocated
    call cpu_time(y)
  case (20)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    p => h
  case (21)
    ! CHECK: :[[@LINE+1]]:{{.*}}'p' is not associated
    p(1:one) => p
  case (22)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    allocate (p, source=h, stat=one)
  case (23)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    allocate (h(2), source=q)
  case (24)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    where (h > 0) a = 0
  case (25)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    forall (i=1:one) s(i:i) = 'x'
  case (26)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    argument = merge(s, argument, one > 0)
  case (27)
    ! CHECK: :[[@LINE+1]]:{{.*}}the result of unallocated is not allocated
    h = unallocated()
  case (28)
    ! CHECK: :[[@LINE+1]]:{{.*}}the result of disassociated is not associated
    a = disassociated()
  case (29)
    ! CHECK: :[[@LINE+1]]:{{.*}}the result of disassociated is not associated
    print *, disassociated()
  case (30)
    ! CHECK: :[[@LINE+1]]:{{.*}}the procedure that is called is absent or not associated
    call action()
  case (31)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    stop q
  case (32)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    write (*, nml=group)
  case (33)
    ! CHECK: :[[@LINE+1]]:{{.*}}'p' is not associated
    associate (b => p); end associate
  case (34)
    ! CHECK: :[[@LINE+1]]:{{.*}}'q' is not associated
    do q = 1, 2; end do
  case (35)
    ! CHECK: :[[@LINE+1]]:{{.*}}'s' is not allocated
    a = transfer(s, a, 3)
  case default
    call lacks_arguments()
  end select
  print *, a, one, argument, c%n
contains
  subroutine lacks_arguments(o, v, t, w, r)
    integer, optional :: o
    integer, optional, target :: v(:)
    character(*), optional :: t
    integer, optional, allocatable :: w(:)
    integer, optional, pointer :: r
    select case (mistake)
    case (0)
      call may_lack(o, v, v, t, w, r, v)
      call may_lack(r, w, w)
      a = max(a, 1, o) + sum_of_present(a, v)
      if (present(w) .and. allocated(w)) error stop 1
      argument = merge(t, argument, present(t))
    case (36)
      ! CHECK: :[[@LINE+1]]:{{.*}}'o' is not present
      print *, o
    case (37)
      ! CHECK: :[[@LINE+1]]:{{.*}}'o' is not present
      call takes_scalar(o)
    case (38)
      ! CHECK: :[[@LINE+1]]:{{.*}}'v' is not present
      call takes_array(v)
    case (39)
      ! CHECK: :[[@LINE+1]]:{{.*}}'v' is not present
      call takes_explicit(v)
    case (40)
      ! CHECK: :[[@LINE+1]]:{{.*}}'o' is not present
      a = o
    case (41)
      ! CHECK: :[[@LINE+1]]:{{.*}}'v' is not present
      one = size(v)
    case (42)
      ! CHECK: :[[@LINE+1]]:{{.*}}'t' is not present
      one = len(t)
    case (43)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      allocate (w(2))
    case (44)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      deallocate (w)
    case (45)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      w = a
    case (46)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      print *, allocated(w)
    case (47)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      one = w(1)
    case (48)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      call move_alloc(w, h)
    case (49)
      ! CHECK: :[[@LINE+1]]:{{.*}}'w' is not present
      call takes_allocatable(w)
    case (50)
      ! CHECK: :[[@LINE+1]]:{{.*}}'r' is not present
      r => null()
    case (51)
      ! CHECK: :[[@LINE+1]]:{{.*}}'r' is not present
      q => r
    case (52)
      ! CHECK: :[[@LINE+1]]:{{.*}}'r' is not present
      print *, associated(r)
    case (53)
      ! CHECK: :[[@LINE+1]]:{{.*}}'t' is not present
      argument = t(1:1)
    end select
  end subroutine
end program
