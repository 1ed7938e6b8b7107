! The procedures that mixed.f90 calls.
subroutine accumulate(label, n, values, callback)
  implicit none
  character(*), intent(in) :: label
  integer, intent(in) :: n
  real, intent(in) :: values(n)
  external :: callback
  integer :: calls
  real :: total
  common /tally/ calls, total

  print '(3a, *(f4.1))', 'inside ', label, ':', values
  calls = calls + 1
  total = total + sum(values)
  call callback(total)
end subroutine

character(8) function shout(word)
  implicit none
  character(*), intent(in) :: word
  shout = word//'!'
end function

complex(8) function rotated(z)
  implicit none
  complex(8), intent(in) :: z
  rotated = z*(0, 1)
end function
