! These options change the kinds that declarations and literals state, and the defaults with them.
! flags: -freal-4-real-8 -freal-8-real-16 -finteger-4-integer-8
real(4) :: a
complex*16 :: z
integer*4 :: k
if (any([kind(a), kind(1.0), kind(1.0_4), kind(k), kind(1)] /= 8)) error stop 1
if (any([kind(z), kind(1d0), kind(1.0_8)] /= 16)) error stop 2
end
