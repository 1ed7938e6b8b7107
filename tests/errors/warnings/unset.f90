! flags: -Wall -Werror
subroutine read_first(n, out, never)
  integer, intent(out) :: out, never ! error: 'never' is INTENT(OUT), but is never set
  real :: a(3)
  do i = 1, n
    s = s + i ! error: 's' is read before it is set
  end do
  if (n > 0) print *, a(k) ! error: 'k' is read ! error: 'a' is read
  out = out + kind(never) ! error: 'out' is read
end subroutine

real function forgotten() ! error: the result of 'forgotten' is never set
end function

subroutine all_is_well(n)
  use ieee_arithmetic
  real :: a(3), b(3)
  character(9) :: line
  logical, parameter :: debugging = .false.
  namelist /group/ listed
  do i = 1, n
    if (i > 1) print *, previous
    previous = i
  end do
  do i = 1, n
    do j = 1, i - 1
      print *, b(j)
    end do
    b(i) = 1
  end do
  quiet = ieee_value(quiet, ieee_quiet_nan)
  call outside(given)
  call inside
  read (*, group)
  read (*, *, iostat=istat) m, (a(j), j = 1, m)
  write (line, *) size(a), transfer(n, mold), given, by_inside, listed, istat
  if (debugging) print *, off
  go to 2
1 print *, line, later
  return
2 later = 1
  go to 1
contains
  subroutine inside
    by_inside = 1
  end subroutine
end subroutine
