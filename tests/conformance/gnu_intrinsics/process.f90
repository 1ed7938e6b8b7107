! GNU's intrinsics on the process. SYSTEM gives the status of waitpid, and a signal's handler may change variables.
module signals
  implicit none
  integer, volatile :: caught = 0
contains
  subroutine note(number) bind(c)
    integer, value :: number
    caught = number
  end subroutine
end module

program process
  use signals
  implicit none
  integer, parameter :: user_signal = 10, ignore = 1
  character(300) :: text
  integer :: status
  integer(8) :: block
  if (getpid() <= 0 .or. getuid() < 0 .or. getgid() < 0) error stop 1
  if (hostnm(text) /= 0) error stop 2
  if (text == '' .or. index(text, achar(0)) > 0) error stop 3
  if (system('true') /= 0) error stop 4
  call system('exit 3', status)
  if (status /= 3*256) error stop 5
  call system('exit 127')
  call signal(user_signal, note)
  call kill(getpid(), user_signal, status)
  if (status /= 0 .or. caught /= user_signal) error stop 6
  caught = 0
  call signal(user_signal, ignore)
  if (kill(getpid(), user_signal) /= 0) error stop 7
  if (caught /= 0) error stop 8
  call alarm(100, note)
  call alarm(0, note, status)
  if (status < 1 .or. status > 100) error stop 9
  call getarg(pos=9, value=text)
  if (text /= '') error stop 10
  block = malloc(40)
  if (block == 0) error stop 11
  call free(block)
end program
