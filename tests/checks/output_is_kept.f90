! What a program wrote before a check failed reaches its files, even in the middle of a statement.
!
! RUN: %situ -O2 -fcheck=bounds %s -o %t
! RUN: not %t >log && FileCheck %s <log
! RUN: FileCheck %s --check-prefix=FILE <results
! CHECK: a whole line
! CHECK-NEXT: no advance 1 2
! FILE: in a file
program output_is_kept
  implicit none
  integer :: a(2) = [1, 2], i
  open (10, file='results')
  write (10, '(a)') 'in a file'
  print '(a)', 'a whole line'
  write (*, '(a)', advance='no') 'no advance'
  write (*, '(*(i2))') (a(i), i=1, 3 + command_argument_count())
end program
