! F2018 12.6.2.5, 12.7: on a unit opened for asynchronous I/O, every transfer, of either sort, takes its own records.
program asynchronous_transfers
  implicit none
  integer, asynchronous :: first, second
  integer :: unit, id, status
  logical :: pending
  character(9) :: mode

  mode = 'Yes'
  open (newunit=unit, status='scratch', asynchronous=mode)
  inquire (unit, asynchronous=mode)
  if (mode /= 'YES') error stop 1
  write (unit, '(a)', asynchronous='yes') '15', '26'
  wait (unit)
  rewind (unit)
  read (unit, '(i1)', asynchronous='yes') first
  read (unit, '(i1)', asynchronous='yes', id=id) second
  wait (unit, id=id)
  inquire (unit, pending=pending)
  if (first /= 1 .or. second /= 2 .or. pending) error stop 2
  close (unit)

  open (11, status='scratch', form='unformatted', asynchronous='yes')
  write (11, asynchronous='yes') 3, 5
  write (11) 4, 6
  rewind (11)
  read (11, asynchronous='yes') first
  read (11, asynchronous='yes') second
  wait (11)
  if (first /= 3 .or. second /= 4) error stop 3
  close (11)

  open (11, file='no/such/file', status='old', asynchronous='yes', iostat=status)
  inquire (11, asynchronous=mode)
  if (status <= 0 .or. mode /= 'UNDEFINED') error stop 4
end program
