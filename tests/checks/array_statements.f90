! -fcheck finds each mistake in an array statement, names it, and keeps the output that came before.
! With no argument the program makes no mistake, though it comes close.
!
! RUN: for level in -O0 -O3; do \
! RUN:   %situ $level -fcheck=all %s -o %t && %t >/dev/null && \
! RUN:   for mistake in $(seq 22); do not %t $mistake 2>&1; done | FileCheck %s || exit; \
! RUN: done
program array_statements
  implicit none
  type cell
    integer :: v(2)
    character(3) :: name
  end type
  integer :: a(0:4), b(4), m(2, 3), mistake, one, i
  integer, allocatable :: h(:)
  integer, pointer :: p(:) => null()
  type(cell) :: c(2)
  character(8) :: argument

  call get_command_argument(1, argument)
  read(argument, '(i8)') mistake
  one = command_argument_count()
  a = 1
  b = 2
  m = 3
  c = cell(0, 'abc')
  select case (mistake)
  case (0)
    a(9:one) = b(:one)
    a(0:5:2 + one) = m(1, :)
    m(3:2, 4 + one) = 0
    c%name(5:one) = 'x'
    a(b(:0)) = 0
    forall (i = 1:one) h(i) = a(7 + one)
    where (b < 0) b = 1/one
  case (1)
    ! CHECK-DAG: before the mistake
    ! CHECK-DAG: array_statements.f90:[[@LINE+2]]:{{.*}}subscript 5 is outside the bounds 0:4 of dimension 1 of 'a'
    print '(a)', 'before the mistake'
    a(2:4 + one) = b
  case (2)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 0 is outside the bounds 1:3 of dimension 2 of 'm'
    b(:2) = m(:, one - 1)
  case (3)
    ! CHECK: :[[@LINE+1]]:{{.*}}the stride in dimension 1 of 'b' is zero
    b(::one - 1) = 0
  case (4)
    ! CHECK: :[[@LINE+1]]:{{.*}}shapes do not conform: dimension 1 of 'b' has extent 3, not 5
    a = b(one + 1:)
  case (5)
    ! CHECK: :[[@LINE+1]]:{{.*}}shapes do not conform: dimension 2 of 'm' has extent 2, not 3
    b(1) = sum(m + m(:, :one + 1))
  case (6)
    ! CHECK: :[[@LINE+1]]:{{.*}}shapes do not conform: dimension 1 of the result of pack has extent 5, not 4
    b = pack(a, a == one)
  case (7)
    ! CHECK: :[[@LINE+1]]:{{.*}}shapes do not conform: dimension 1 of 'a' has extent 2, not 4
    where (a(:one) > 0) b = 0
  case (8)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 6 is outside the bounds 0:4 of dimension 1 of 'a'
    b = a(3*b)
  case (9)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 2 is repeated in dimension 1 of 'a'
    a(b) = 0
  case (10)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 5 is outside the bounds 1:4 of dimension 1 of 'b'
    forall (i = 0:4) b(i + one) = a(i)
  case (11)
    ! CHECK: :[[@LINE+1]]:{{.*}}subscript 3 is outside the bounds 1:2 of dimension 1 of 'c%v'
    c%v(one + 2) = 0
  case (12)
    ! CHECK: :[[@LINE+1]]:{{.*}}substring 2:4 is outside the bounds 1:3 of 'c%name'
    c%name(2:3 + one) = 'x'
  case (13)
    ! CHECK: :[[@LINE+1]]:{{.*}}'h' is not allocated
    h = 0
  case (14)
    ! CHECK: :[[@LINE+1]]:{{.*}}'p' is not associated
    h = p + 1
  case (15)
    ! CHECK: :[[@LINE+1]]:{{.*}}DIM of sum is 3, outside 1:2
    h = sum(m, one + 2)
  case (16)
    ! CHECK: :[[@LINE+1]]:{{.*}}SOURCE of reshape has 5 elements, but the shape needs 6
    m = reshape(a(one - 1:), [2, 3])
  case (17)
    ! CHECK: :[[@LINE+1]]:{{.*}}ORDER of reshape repeats 1
    m = reshape(m, [2, 3], order=[1, one])
  case (18)
    ! CHECK: :[[@LINE+1]]:{{.*}}dimension 1 of 'b' has extent 4, not 3 like dimension 2 of 'm'
    h = matmul(m, b(one:))
  case (19)
    ! CHECK: :[[@LINE+1]]:{{.*}}VECTOR of unpack has 4 elements, but the mask selects 5
    a = unpack(b, a == one, 0)
  case (20)
    ! CHECK: :[[@LINE+1]]:{{.*}}shapes do not conform: dimension 1 of 'b' has extent 1, not 3
    m = cshift(m, b(:one))
  case (21)
    ! CHECK: :[[@LINE+1]]:{{.*}}strings in an array constructor have different lengths, 1 and 2
    c%name = [(argument(:i), i = 1, 2*one)]
  case (22)
    call uses_absent()
  end select
  print *, a, b, m, c
  if (allocated(h)) print *, h
contains
  subroutine uses_absent(x)
    integer, intent(in), optional :: x(:)
    ! CHECK: :[[@LINE+1]]:{{.*}}'x' is not present
    b = b + x
  end subroutine
end program
