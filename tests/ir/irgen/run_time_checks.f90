! A failed check names its place and cause, and stops the program with status 2.
! RUN: %situ -fcheck=all %s -o %t
! RUN: for n in 1 2 3 4 5 6 7 8; do %t $n 2>&1 || echo "status $?"; done | FileCheck %s
program run_time_checks
  implicit none
  integer :: a(0:3, 2), choice, i
  integer, allocatable :: b(:)
  integer, pointer :: p => null()
  character(4) :: s
  call get_command_argument(1, s)
  read (s, *) choice
  select case (choice)
  case (1)
    ! CHECK: run_time_checks.f90:[[@LINE+2]]:5: error: subscript 3 is outside the bounds 1:2 of dimension 2 of 'a'
    ! CHECK-NEXT: status 2
    a(0, choice + 2) = 1
  case (2)
    ! CHECK: error: substring 2:5 is outside the bounds 1:4 of 's'
    s(2:choice + 3) = ''
  case (3)
    ! CHECK: error: 'b' is not allocated
    b(1) = 0
  case (4)
    ! CHECK: error: 'p' is not associated
    p = 1
  case (5)
    ! CHECK: error: cannot allocate 'b', which is already allocated
    allocate (b(1))
    allocate (b(2))
  case (6)
    ! CHECK: error: cannot deallocate 'b', which is not allocated
    deallocate (b)
  case (7)
    ! CHECK: error: the step of the loop is zero
    do i = 1, 2, choice - 7
    end do
  case (8)
    ! CHECK: all is well
    ! CHECK-NOT: status
    s(choice:0) = ''
    a(3, 2) = 1
    print *, 'all is well'
  end select
end program
