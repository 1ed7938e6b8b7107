! RUN: %situ -O2 %s -o ours && gfortran -O2 %s -o theirs
! RUN: for pattern in varying sparse small; do test $(./ours $pattern) -le $(($(./theirs $pattern)*5/4 + 32768)); done
! Prints its peak of resident memory, in KiB. The cache and huge pages may add only a little to gfortran's.
program peak
  implicit none
  type row
    real(8), allocatable :: values(:)
  end type
  real(8), allocatable, volatile :: a(:)
  real(8), volatile :: touched
  real(8) :: oversized(50000000)
  type(row), allocatable, volatile :: rows(:)
  character(80) :: line
  integer :: i, unit
  call get_command_argument(1, line)
  select case (line)
  case ('varying')
    do i = 1, 120
      allocate (a(int(1d7*(0.05d0 + 0.95d0*modulo(i*0.618034d0, 1d0)))))
      a = 1
      deallocate (a)
    end do
  case ('sparse')
    call touch_sparsely
    oversized(::100000) = 1
    touched = oversized(1 + command_argument_count())
  case ('small')
    allocate (a(25000000), rows(250000))
    a = 1
    deallocate (a)
    do i = 1, size(rows)
      allocate (rows(i)%values(100), source=1d0)
    end do
  end select
  open (newunit=unit, file='/proc/self/status', action='read')
  do while (line(1:6) /= 'VmHWM:')
    read (unit, '(a)') line
  end do
  read (line(8:), *) i
  print '(i0)', i
contains
  subroutine touch_sparsely
    real(8), allocatable, volatile :: wide(:)
    allocate (wide(200000000))
    wide(::200000) = 1
  end subroutine
end program
