! -fcheck=bounds names both sides of each mismatch, also where statements are inlined, fused and run on threads.
! With no argument the program makes no mistake, though it comes close.
!
! RUN: for flags in -O0 '-O3 -fparallel'; do \
! RUN:   %situ $flags -fcheck=bounds %s -o %t && %t >/dev/null && \
! RUN:   for mistake in $(seq 41); do not %t $mistake 2>&1; done | FileCheck %s || exit; \
! RUN: done
module callees
  implicit none
contains
  elemental integer function twice(x)
    integer, intent(in) :: x
    twice = 2*x
  end function
  elemental integer function larger(x, y)
    integer, intent(in) :: x, y
    larger = max(x, y)
  end function
  elemental subroutine add(x, y)
    integer, intent(inout) :: x
    integer, intent(in) :: y
    x = x + y
  end subroutine
  function ramp(n)
    integer :: n, ramp(n), i
    ramp = [(i, i=1, n)]
  end function
  subroutine fill(x, n)
    integer :: n, x(n)
    x = n
  end subroutine
  subroutine blank(text)
    character(4) :: text
    text = ''
  end subroutine
  subroutine blank_all(lines, n)
    integer :: n
    character(2) :: lines(n)
    lines = ''
  end subroutine
end module

program shapes_and_sizes
  use callees
  implicit none
  type cell
    integer :: v(2)
    character(3) :: name
  end type
  integer :: a(0:4), m(2, 3), mistake, one, four, i
  integer, target :: b(4)
  integer, allocatable :: h(:)
  integer, pointer :: p(:, :)
  real :: x(20, 20)
  real, allocatable :: big(:)
  type(cell) :: c(2)
  character(8), target :: argument
  character(4), pointer :: word

  call get_command_argument(1, argument)
  read (argument, '(i8)') mistake
  one = max(1, command_argument_count())
  four = 4*one
  a = 1
  b = 2
  m = 3
  x = 4
  c = cell(0, 'abc')
  allocate (big(100000), source=1.0)
  select case (mistake)
  case (0)
    call fill(m(2, 2), four - 1)
    call fill(a(9:one), -one)
    call blank(argument)
    call blank_all(c%name, four - 1)
    call blank_all(argument, four)
    call assumed_size(m, one)
    forall (i=0:9, i >= one .and. i <= four) b(i) = a(i)
    do concurrent (i=0:9, i <= four)
      a(i) = i
    end do
    forall (i=1:2)
      where (m(i, :i) > 0)
        m(i, :i) = 0
        m(i, 2:i + 1) = 1
      end where
    end forall
  case (1)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    a = twice(a) + larger(a, b(:four))
  case (2)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    call add(a, b(:four))
  case (3)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    a = merge(a, 0, b(:four) > 0)
  case (4)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    a(0) = dot_product(a, b(:four))
  case (5)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    a(0) = maxval(a + 1, mask=b(:four) > 0)
  case (6)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 2 of 'm' has extent 1, not 3 like dimension 2 of 'm'
    h = minloc(m, 1, m(:, :one) > 0)
  case (7)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of the result of sum has extent 3, not 4 like dimension 1 of 'b'
    b = sum(m(:, one:), 1)
  case (8)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of the result of ramp has extent 4, not 5 like dimension 1 of 'a'
    a = ramp(four)
  case (9)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of the array constructor has extent 4, not 5 like dimension 1 of 'a'
    a = [(i, i=1, four)]
  case (10)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    h = pack(a, b(:four) > 0)
  case (11)
    ! CHECK: :[[@LINE+1]]:{{.*}}VECTOR of pack has 4 elements, but the mask selects 5
    h = pack(a, a > 0, b(:four))
  case (12)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    a = unpack(a, a > 0, b(:four))
  case (13)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 3
    m = eoshift(m, 1, b(:four))
  case (14)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'x' has extent 20, not 4 like dimension 2 of 'x'
    x = matmul(x(:, :four), x)
  case (15)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 3
    allocate (h(3), source=b(:four))
  case (16)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 2
    c(1) = cell(b(:four), 'abc')
  case (17)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 2 like dimension 1 of 'c%v'
    c%v(1) = b(:four)
  case (18)
    where (a > 9)
      a = 0
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 5 like dimension 1 of 'a'
    elsewhere (b(:four) > 0)
      a = 1
    end where
  case (19)
    forall (i=1:2)
      where (m(i, :one) > 0)
        m(i, :one) = 0
        ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'm' has extent 1, not 3 like dimension 1 of 'm'
        m(i, one:) = 1
      end where
    end forall
  case (20)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 3 like dimension 1 of 'm'
    forall (i=1:2) m(i, :) = b(:four)
  case (21)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 3 is outside the bounds 1:2 of dimension 1 of 'c'
    forall (i=1:four) c(i)%name(2:) = 'x'
  case (22)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 0 is outside the bounds 1:4 of dimension 1 of 'b'
    do concurrent (i=0:four); b(i) = a(i); end do
  case (23)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 5 is outside the bounds 1:4 of dimension 1 of 'b'
    print *, (b(i), i=1, four + 1)
  case (24)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 5 is outside the bounds 0:4 of dimension 1 of 'a'
    read (argument, *) a(four + 1:four + 1)
  case (25)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 4 is outside the bounds 1:3 of dimension 2 of 'm'
    print *, m(:, [1, four])
  case (26)
    ! CHECK: :[[@LINE+1]]:{{.*}}the pointer needs 8 elements, but 'b' has 4
    p(1:2, 1:four) => b
  case (27)
    p(1:2, 2:3) => b
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 4 is outside the bounds 2:3 of dimension 2 of 'p'
    p(2, four) = 0
  case (28)
    ! CHECK: :[[@LINE+1]]:{{.*}}the argument 'x' of fill needs 5 elements, but 'b' supplies 4
    call fill(b, four + 1)
  case (29)
    ! CHECK: :[[@LINE+1]]:{{.*}}the argument 'x' of fill needs 4 elements, but 'a' supplies 3
    call fill(a(::2), four)
  case (30)
    ! CHECK: :[[@LINE+1]]:{{.*}}the argument 'x' of fill needs 4 elements, but 'm' supplies 3
    call fill(m(2, 2), four)
  case (31)
    ! CHECK: :[[@LINE+1]]:{{.*}}the argument 'text' of blank needs 4 characters, but 'argument' supplies 1
    call blank(argument(:one))
  case (32)
    ! CHECK: :[[@LINE+1]]:{{.*}}the argument 'lines' of blank_all needs 8 characters, but 'c%name' supplies 6
    call blank_all(c%name, four)
  case (33)
    ! CHECK: :[[@LINE+1]]:{{.*}}substring 4:4 is outside the bounds 1:3 of 'c%name'
    c(one)%name(four:four) = 'x'
  case (34)
    ! CHECK: :[[@LINE+1]]:{{.*}}TSOURCE and FSOURCE of merge have different lengths, 1 and 4
    argument = merge(argument(:one), argument(:four), one > 0)
  case (35)
    ! CHECK: :[[@LINE+1]]:{{.*}}ARRAY and BOUNDARY of eoshift have different lengths, 3 and 1
    c%name = eoshift(c%name, 1, argument(:one))
  case (36)
    ! CHECK: :[[@LINE+1]]:{{.*}}the pointer and its target have different lengths, 4 and 1
    word => argument(:one)
  case (37)
    call smooth(big(2:), 99999)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'big' has extent 99999, not 100000 like dimension 1 of 'big'
    big(:100000*one) = 2*big(:100000) + big(2:)
  case (38)
    h = [(i, i=1, 100000)]
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 100001 is outside the bounds 1:100000 of dimension 1 of 'big'
    big = big(h + one)
  case (39)
    call assumed_size(m, 2*one)
  case (40)
    call assumed_size(m, -one)
  case (41)
    call smooth(big, 100000 + one)
  end select
  print *, a, b, m, c, sum(x), sum(big), argument
  if (allocated(h)) print *, h
contains
  subroutine assumed_size(x, n)
    integer :: x(2, *), n
    ! CHECK: :[[@LINE+2]]:{{.*}}DIM of size is 2, outside 1:1
    ! CHECK: :[[@LINE+2]]:{{.*}}subscript -1 is outside the bounds 1:* of dimension 2 of 'x'
    if (n > 0) x(1, 1) = size(x, n)
    x(1, n) = 0
  end subroutine

  subroutine smooth(u, n)
    real :: u(:)
    integer :: n
    real :: work(n)
    work = 1
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'u' has extent 100000, not 100001 like dimension 1 of 'work'
    work = work + u
    u = work/2
  end subroutine
end program
