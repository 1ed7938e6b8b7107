! F2018 12.3.3: sequential, direct and stream files give back what was written, at the positions that the standard
! defines.
program access_methods
  implicit none
  type :: entry
    integer(1) :: key
    real(8) :: values(2)
  end type
  integer :: unit, length, i, status, id, n
  integer(8) :: position
  real(8) :: a(4, 3), b(4, 3)
  real :: x
  type(entry) :: entries(2), copy
  character(3) :: text
  logical :: pending

  a = reshape([(i, i = 1, 12)], shape(a))
  open (newunit=unit, status='scratch', form='unformatted')
  write (unit) a
  write (unit) a(1:0, :)
  write (unit) 2*a(::2, :), 'end'
  backspace (unit)
  b = 0
  read (unit) b(2::2, :), text
  if (any(b(2::2, :) /= 2*a(::2, :)) .or. any(b(::2, :) /= 0) .or. text /= 'end') error stop 1
  rewind (unit)
  read (unit) b
  if (any(b /= a)) error stop 2
  endfile (unit)
  rewind (unit)
  read (unit)
  read (unit, iostat=status)
  if (.not. is_iostat_end(status)) error stop 3
  close (unit)

  entries = [entry(1_1, [1, 2]), entry(2_1, [3, 4])]
  inquire (iolength=length) entries(1)
  inquire (iolength=position) entries, (entries(i), i = 1, 2), a(:0, :)
  if (position /= 4*length) error stop 4
  open (newunit=unit, status='scratch', access='direct', recl=length)
  write (unit, rec=3_1) entries(1)
  write (unit, rec=1_8) entries(2)
  inquire (unit, nextrec=i, recl=n)
  if (i /= 2 .or. n /= length) error stop 5
  read (unit, rec=3) copy
  if (copy%key /= 1 .or. any(copy%values /= [1, 2])) error stop 6
  close (unit)

  open (newunit=unit, status='scratch', access='stream')
  write (unit) 'abcdef'
  inquire (unit, pos=position)
  n = int(z'7F800001')
  write (unit) transfer(n, x), (1.0, 2.0)
  write (unit, pos=2) 'XY'
  flush (unit)
  read (unit, pos=1) text
  read (unit, pos=position) i, x, x
  if (position /= 7 .or. text /= 'aXY' .or. i /= n .or. x /= 2) error stop 7
  inquire (unit, size=i)
  if (i /= 18) error stop 8
  close (unit)

  open (newunit=unit, status='scratch', form='unformatted', asynchronous='yes')
  inquire (unit, pending=pending)
  if (pending) error stop 10
  write (unit, asynchronous='yes', id=id) a
  wait (unit, id=id)
  rewind (unit)
  read (unit) b
  if (any(b /= a)) error stop 9
  close (unit)
end program
