! DMAX1, AMAX1, MAX0 and their kin take arguments of any kinds, and the result has the kind that the name implies.
program specific_extrema_of_any_kinds
  implicit none
  real :: single
  double precision :: double
  integer(8) :: long
  single = 1.5
  double = 0.1d0
  long = 5
  if (dmax1(0.005, double) /= double .or. dmin1(single, double, 2.0) /= double) error stop 1
  if (kind(dmax1(single, single)) /= kind(double)) error stop 2
  if (kind(amax1(double, double)) /= kind(single) .or. amin1(single, double) /= 0.1) error stop 3
  if (kind(max0(long, long)) /= kind(0) .or. min0(long, 7) /= 5) error stop 4
  if (any(dmax1([0.0, 2.0], double) /= [double, 2d0])) error stop 5
end program
