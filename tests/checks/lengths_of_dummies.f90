! -fcheck=bounds compares the length of a pointer, allocatable or assumed-shape dummy with that of its actual argument.
! RUN: %situ -O2 -fcheck=bounds %s -o %t && %t
! RUN: for fault in 1 '1 2' '1 2 3'; do not %t $fault 2>&1; done | FileCheck %s
! CHECK: the argument p of take and 'one' have different lengths, 4 and 6
! CHECK: the argument a of take and 'many' have different lengths, 4 and 6
! CHECK: the argument s of take and 'pair' have different lengths, 4 and 6
call give(merge(6, 4, [1, 2, 3] == command_argument_count()))
contains
  subroutine give(n)
    integer, intent(in) :: n(3)
    character(n(1)), pointer :: one
    character(n(2)), allocatable :: many(:)
    character(n(3)) :: pair(2)
    nullify (one)
    call take(one, many, pair)
  end subroutine
  subroutine take(p, a, s)
    character(4), pointer :: p
    character(4), allocatable :: a(:)
    character(4) :: s(:)
  end subroutine
end
