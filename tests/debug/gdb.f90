! With -g, gdb stops on source lines and prints variables of every kind, with their bounds.
! RUN: %situ -O0 -g %s -o %t
! RUN: sed -n 's/^ *! GDB: //p' %s > %t.gdb
! RUN: gdb -q -batch -nx -x %t.gdb %t 2>&1 | FileCheck %s
! RUN: %situ -O2 -g %s -o %t && %t
module shapes
  implicit none
  type :: path
    integer :: id
    real :: ends(2)
    real(8), allocatable :: steps(:)
  end type
  integer :: calls = 7
contains
  subroutine look(row, title, scale)
    integer, intent(in) :: row(0:)
    character(*), intent(in) :: title
    real, intent(in) :: scale
    calls = calls + row(0) + len(title) + int(scale)
  end subroutine
end module

program debugged
  use shapes
  implicit none
  type(path) :: way
  integer, allocatable :: grid(:, :), unused(:)
  integer :: fixed(3)
  complex :: z
  logical :: done
  character(5) :: word
  character(:), allocatable :: phrase
  way = path(4, [1.5, 2.5], [10d0, 20d0])
  allocate (grid(2, -1:1))
  grid(:, :) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  fixed = [7, 8, 9]
  z = (1, -2)
  done = .true.
  word = 'hello'
  phrase = 'two words'
  call look(grid(2, :), word, 0.5)
  if (calls /= 14) error stop
end program

! GDB: break gdb.f90:19
! GDB: run
! CHECK: Breakpoint 1, look (row=..., title={{.*}}, scale=0.5) at {{.*}}gdb.f90:19
! GDB: print row
! CHECK: = (2, 4, 6)
! GDB: print row(0)
! CHECK-NEXT: = 2
! GDB: print title
! CHECK-NEXT: = 'hello'
! GDB: print scale
! CHECK-NEXT: = 0.5
! GDB: print calls
! CHECK-NEXT: = 7
! GDB: up
! CHECK: gdb.f90:41
! GDB: print way
! CHECK: = ( id = 4, ends = (1.5, 2.5), steps = (10, 20) )
! GDB: whatis grid
! CHECK-NEXT: (2,-1:1)
! GDB: print grid(1, 1)
! CHECK-NEXT: = 5
! GDB: print unused
! CHECK-NEXT: <not allocated>
! GDB: print fixed
! CHECK-NEXT: = (7, 8, 9)
! GDB: print z
! CHECK-NEXT: = (1,-2)
! GDB: print done
! CHECK-NEXT: = .TRUE.
! GDB: print word
! CHECK-NEXT: = 'hello'
! GDB: print phrase
! CHECK-NEXT: = 'two words'
