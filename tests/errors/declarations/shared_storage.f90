! COMMON and EQUIVALENCE give each variable exactly one fixed place.
subroutine storage(dummy) ! error: cannot be both a dummy argument and in COMMON
  real :: a(4), b(4)
  real :: c(2), early(3) ! error: 'early' would start before its COMMON block
  real, allocatable :: d(:) ! error: cannot be both ALLOCATABLE and in COMMON
  common /block/ c, d, dummy
  common /other/ c ! error: 'c' is already in a COMMON block
  equivalence (a(1), b(1)), (a(2), b(3)) ! error: gives 'b' two different places
  equivalence (c(1), early(2))
  equivalence (a(n), e) ! error: a subscript must be constant
end subroutine
