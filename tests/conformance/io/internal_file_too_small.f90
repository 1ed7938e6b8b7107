! F2018 12.11.1: only input meets an end of file or record, so output that does not fit takes the ERR= branch.
! gfortran 16 stops the program instead, and never returns from the READ.
program internal_file_too_small
  use iso_fortran_env, only: iostat_end
  implicit none
  character(3) :: page(2)
  integer :: status, n

  write (page(1), '("too long")', err=10)
  error stop 1
10 write (page, '(i3)', err=20) 1, 2, 3
  error stop 2
20 write (page(1), '(i4)', err=30, iostat=status) 1
  error stop 3
30 if (status == 0) error stop 4
  write (page, '(i3)', err=90) 1, 2
  if (any(page /= ['  1', '  2'])) error stop 5
  read (page(2:1), *, iostat=status) n
  if (status /= iostat_end) error stop 6
  stop
90 error stop 7
end program
