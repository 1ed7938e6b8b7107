! F2018 12.11: a condition defines IOSTAT= and IOMSG= and takes its own branch; success leaves IOMSG= alone.
program conditions
  use iso_fortran_env, only: iostat_end, iostat_eor
  implicit none
  integer :: unit, status, n, count
  integer(2) :: short_status
  integer(8) :: long_status, characters
  character(60) :: message
  character(8) :: text

  open (newunit=unit, status='scratch')
  write (unit, '(a)') '12', 'abc', 'partial'
  rewind (unit)
  message = 'untouched'
  status = 99
  read (unit, *, iostat=status, iomsg=message, err=90, end=90) n
  if (status /= 0 .or. n /= 12 .or. message /= 'untouched') error stop 1
  read (unit, *, iostat=short_status, iomsg=message, err=10, end=90) n
  error stop 2
10 if (short_status <= 0 .or. message == 'untouched') error stop 3

  rewind (unit)
  read (unit, '(/)')
  read (unit, '(a4)', advance='no', size=count, eor=90) text
  if (count /= 4 .or. text /= 'part') error stop 4
  read (unit, '(a)', advance='no', size=characters, iostat=long_status, eor=20, end=90, err=90) text
  error stop 5
20 if (characters /= 3 .or. long_status /= iostat_eor .or. text /= 'ial') error stop 6
  read (unit, *, iostat=long_status, end=30, err=90) n
  error stop 7
30 if (long_status /= iostat_end) error stop 8

  rewind (unit)
  count = 0
  do
    block
      character(:), allocatable :: buffer
      allocate (character(3) :: buffer)
      read (unit, '(a)', end=40) buffer
      count = count + len_trim(buffer)
    end block
  end do
40 if (count /= 8) error stop 9
  close (unit)

  n = 77
  open (newunit=n, file='no/such/file', status='old', iostat=status)
  if (status <= 0 .or. n /= 77) error stop 10
  open (21, file='no/such/file', status='old', err=50)
  error stop 11
50 write (2_8**40 + n, *, iostat=status) n
  if (status <= 0) error stop 12
  stop
90 error stop 13
end program
