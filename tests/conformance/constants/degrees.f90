! The trigonometric functions in degrees (Fortran 2023) are exact at the usual angles, folded or not.
program degrees
  implicit none
  real, parameter :: angles(4) = [30, 90, 180, -390]
  real, parameter :: folded(*) = [sind(angles), cosd(angles + 30), tand(45.0), asind(0.5), acosd(0.5), atand(1.0), &
    atan2d(-1.0, 0.0)]
  real, parameter :: expected(*) = [0.5, 1.0, 0.0, -0.5, 0.5, -0.5, -sqrt(0.75), 1.0, 1.0, 30.0, 60.0, 45.0, -90.0]
  real, volatile :: a(4) = angles, half = 0.5
  if (any(folded /= expected)) error stop 1
  if (any(abs([sind(a), cosd(a + 30), tand(90 * half), asind(half), acosd(half), atand(2 * half), &
    atan2d(-half, 0.0)] - expected) > 1e-5)) error stop 2
end program
