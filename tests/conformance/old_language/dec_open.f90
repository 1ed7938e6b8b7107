! OPEN takes DEC's CARRIAGECONTROL=, SHARE=, READONLY and SHARED, and INQUIRE reports them.
program dec_open
  implicit none
  character(12) :: control, share, action
  integer :: status

  open (10, file='list.txt', carriagecontrol='none', share='denyrw', status='replace')
  inquire (10, carriagecontrol=control, share=share)
  if (control /= 'NONE' .or. share /= 'DENYRW') error stop 1
  write (10, '(a)') 'ab', 'cd'
  close (10)

  open (10, file='list.txt', readonly, shared)
  inquire (10, action=action, share=share)
  if (action /= 'READ' .or. share /= 'DENYNONE') error stop 2
  read (10, '(a)') control
  if (control /= 'abcd') error stop 3
  write (10, *, iostat=status) 1
  if (status == 0) error stop 4
end program
