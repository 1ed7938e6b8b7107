! Kinds that situ lacks are refused, and so are constants too large for the widest.
program kinds
  implicit none
  real(selected_real_kind(34)) :: a ! error: there is no real kind -1
  complex(12) :: b ! error: there is no real kind 12; the kinds are 4, 8, 10 and 16
  real(10) :: c = 1e5000_10 ! error: too large for real(10)
  real(16) :: c1 = exp(12000.0_16) ! error: overflows real(16)
  real(16) :: c2 = log(-1.0_16) ! error: outside its domain
  integer(16) :: d = 170141183460469231731687303715884105728_16 ! error: too large for integer(16)
  integer(16) :: d1 = huge(d1) + 1 ! error: overflows integer(16)
  integer(16) :: d2 = 2_16**64 * 2_16**64 ! error: overflows integer(16)
  integer(16) :: d3 = int(1e39_16, 16) ! error: overflows integer(16)
  character(kind=4) :: e ! error: not supported: character kind 4
  integer(3) :: f ! error: there is no integer kind 3
  real(len=4) :: g ! error: this type takes only a kind
end program
