! However a program fails, its earlier output is there exactly once: in a file, a pipe, and a unit that it opened.
!
! RUN: %situ -O1 -fcheck=all -ffpe-trap=zero %s -o %t && printf 'first\nsecond' > expected && ulimit -c 0 -s 1024
! RUN: kept() { test "$(cat $1)" = "$(cat expected)"; }
! RUN: fails() { rm -f log; not $2 %t $1 > file 2> messages && kept file && kept log && not $2 %t $1 | kept -; }
! RUN: fails trap --crash && grep SIGFPE messages
! RUN: fails trap_in_list --crash && grep SIGFPE messages
! RUN: fails bad_address --crash && grep SIGSEGV messages
! RUN: fails deep_calls --crash
! RUN: fails abort --crash
! RUN: fails check_in_list && grep 'values' messages
! RUN: fails stop_in_list && grep 'ERROR STOP' messages
! RUN: fails no_memory && grep 'out of memory' messages
! RUN: { %t same_unit > file 2> messages || test $? = 2; } && kept file && kept log && grep 'Recursive I/O' messages
program output_before_a_failure
  use iso_c_binding
  implicit none
  character(20) :: way
  integer :: unit, one, values(3)
  integer, pointer :: nowhere
  real, allocatable :: vast(:)

  call get_command_argument(1, way)
  one = command_argument_count()
  values = 0
  open (newunit=unit, file='log')
  write (*, '(a, /, a)', advance='no') 'first', 'second'
  write (unit, '(a, /, a)', advance='no') 'first', 'second'
  select case (way)
  case ('trap')
    if (1/real(one - 1) > 2) stop
  case ('trap_in_list')
    print *, 1/real(one - 1)
  case ('bad_address')
    call c_f_pointer(transfer(8_c_intptr_t*one, c_null_ptr), nowhere)
    write (unit, *) nowhere
  case ('deep_calls')
    call descend(one)
  case ('abort')
    call abort()
  case ('check_in_list')
    print *, values(one + 3)
  case ('stop_in_list', 'same_unit')
    print *, misbehaves()
  case ('no_memory')
    allocate (vast(2_8**58*one), source=0.0)
    print *, vast(one:one + 1)
  end select
contains
  recursive subroutine descend(depth)
    integer, intent(in) :: depth
    integer, volatile :: deeper
    deeper = depth + 1
    if (deeper > 0) call descend(deeper)
    deeper = depth
  end subroutine

  integer function misbehaves()
    call flush()
    if (way == 'stop_in_list') error stop
    print *, 'within'
    misbehaves = 0
  end function
end program
