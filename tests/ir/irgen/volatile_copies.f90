! Each assignment to a VOLATILE string or record is made.
! RUN: %situ -O2 --emit=ir %s | FileCheck %s
! CHECK-COUNT-4: copy {{.*}}volatile
subroutine volatile_copies(a, b)
  implicit none
  type pair
    sequence
    integer :: x, y
  end type
  type(pair) :: a, b
  type(pair), volatile :: r
  character(4), volatile :: s
  s = 'abcd'
  s = 'efgh'
  r = a
  r = b
end subroutine
