! Each way of stopping gives gfortran's status and message, after the output that is still buffered.
!
! RUN: %situ -O2 %s -o %t
! RUN: for way in 1 2 3 4 5 6 7 8; do %t $way 2>%t.err || echo "status $?"; head -n 1 %t.err; done | FileCheck %s
! RUN: not --crash %t 9
program stop_codes
  implicit none
  character :: way
  logical :: flag
  call get_command_argument(1, way)
  print '(2a)', 'way ', way
  select case (way)
  ! CHECK: way 1
  case ('1')
    stop
  ! CHECK-NEXT: way 2
  ! CHECK-NEXT: status 3
  ! CHECK-NEXT: STOP 3
  case ('2')
    stop 3
  ! CHECK-NEXT: way 3
  ! CHECK-NEXT: STOP done 3
  case ('3')
    stop 'done '//way
  ! CHECK-NEXT: way 4
  ! CHECK-NEXT: status 1
  ! CHECK-NEXT: ERROR STOP
  case ('4')
    error stop
  ! CHECK-NEXT: way 5
  ! CHECK-NEXT: status 1
  ! CHECK-NEXT: ERROR STOP failed
  case ('5')
    error stop 'failed'
  ! CHECK-NEXT: way 6
  ! CHECK-NEXT: status 6
  case ('6')
    stop 6, quiet=way == '6'
  ! CHECK-NEXT: way 7
  ! CHECK-NEXT: status 7
  case ('7')
    call exit(7)
  ! CHECK-NEXT: way 8
  ! CHECK-NEXT: status 2
  ! CHECK-NEXT: At line [[@LINE+2]] of file {{.*}}stop_codes.f90
  case ('8')
    read (way, '(l1)') flag
  case ('9')
    call abort()
  end select
  error stop 'not reached'
end program
