! F2018 16.9: clocks, random numbers, the command line and the environment, with arguments of several kinds.
program surroundings
  implicit none
  integer, allocatable :: seed(:)
  integer :: n, i, status, length, fields(16)
  integer(8) :: before, after, rate
  real(8) :: a(4, 3), b(4, 3), seconds
  real :: x, y, real_rate
  character(8) :: date
  character(1) :: letter
  character(:), allocatable :: name

  call random_seed(size=n)
  allocate (seed(2*n))
  seed = [(37*i, i = 1, 2*n)]
  call random_seed(put=seed(::2))
  call random_seed(get=seed(2::2))
  call random_number(a)
  call random_number(x)
  if (any(a < 0 .or. a >= 1) .or. all(a == a(1, 1))) error stop 1
  call random_seed(put=seed(2::2))
  call random_number(b(4:1:-1, :))
  call random_number(y)
  if (any(b(4:1:-1, :) /= a) .or. x /= y) error stop 2
  call random_init(.true., .true.)
  call random_number(x)
  call random_init(.true., .true.)
  call random_number(y)
  if (x /= y) error stop 3

  call system_clock(before, rate)
  call system_clock(count_rate=real_rate)
  call system_clock(after)
  call cpu_time(seconds)
  if (after < before .or. rate <= 0 .or. real_rate <= 0 .or. seconds < 0) error stop 4
  fields = -1
  call date_and_time(date, values=fields(::2))
  read (date, '(i4)') n
  if (fields(1) /= n .or. fields(3) < 1 .or. fields(3) > 12 .or. any(fields(2::2) /= -1)) error stop 5

  call get_command_argument(0, length=length)
  allocate (character(length) :: name)
  call get_command_argument(0, name, status=status)
  if (status /= 0 .or. len_trim(name) /= length) error stop 6
  call get_command(letter, status=status)
  if (status /= -1 .or. letter /= name(1:1)) error stop 7
  call get_command_argument(command_argument_count() + 1, letter, length, status)
  if (status <= 0 .or. length /= 0 .or. letter /= '') error stop 8
  call get_environment_variable('NO_SUCH_VARIABLE_IS_SET', length=length, status=status)
  if (status /= 1 .or. length /= 0) error stop 9
  call execute_command_line('exit 3', exitstat=n, cmdstat=status)
  if (n /= 3 .or. status /= 0) error stop 10
end program
