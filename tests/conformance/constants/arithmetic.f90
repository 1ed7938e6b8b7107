! An operation or numeric intrinsic in a constant expression has the value that it has at run time.
program arithmetic
  implicit none
  integer, parameter :: ci(4) = [7, -7, 7, -7], cj(4) = [3, 3, -3, -3]
  real, parameter :: cx(4) = [2.5, -2.5, 0.1, -7.75], cy(4) = [1.5, 1.5, -0.3, -2.0]
  complex(8), parameter :: cz = (1.5d0, -2), cw = (0.5d0, 0.25d0)

  integer, parameter :: integers(*) = [ci + cj, ci - cj, ci * cj, ci / cj, ci**cj, (-1)**cj, -ci, abs(ci), &
    mod(ci, cj), modulo(ci, cj), sign(ci, cj), dim(ci, cj), max(ci, cj, 0), min(ci, cj, 0), &
    int(cx), nint(cx), floor(cx), ceiling(cx), exponent(cx), merge(ci, cj, ci > 0), int(cz)]
  real, parameter :: reals(*) = [cx + cy, cx - cy, cx * cy, cx / cy, cx**2, ci * cx, -cx, abs(cx), &
    mod(cx, cy), modulo(cx, cy), sign(cx, cy), dim(cx, cy), max(cx, cy), min(cx, cy), aint(cx), anint(cx), &
    fraction(cx), spacing(cx), rrspacing(cx), nearest(cx, cy), scale(cx, ci), set_exponent(cx, ci), real(ci)]
  complex(8), parameter :: complexes(*) = [cz + cw, cz - cw, cz * cw, cz**3, -cz, 2 * cz, conjg(cz), &
    cmplx(cx, cy, 8), cmplx(ci, kind=8), cmplx(aimag(cz), real(cw), 8)]
  logical, parameter :: logicals(*) = [ci < cj, ci <= 7, cx > cy, cx >= 2.5, ci == cx, ci /= 7, cz == cw, &
    ci > 0 .and. cj > 0, ci > 0 .or. cj > 0, ci > 0 .eqv. cj > 0, ci > 0 .neqv. cj > 0, .not. ci > 0]

  ! Single precision is rounded at each step, and a literal is read in its own kind.
  real, parameter :: absorbed = (16777216.0 + 1.0) + 1.0
  real(8), parameter :: widened = 0.1, exact_product = dprod(0.1, 0.1)
  integer(8), parameter :: wide = huge(1) + 1_8, lowest = -huge(1_8) - 1

  integer, volatile :: i(4) = ci, j(4) = cj
  real, volatile :: x(4) = cx, y(4) = cy
  complex(8), volatile :: z = cz, w = cw

  if (any(integers /= [i + j, i - j, i * j, i / j, i**j, (-1)**j, -i, abs(i), &
    mod(i, j), modulo(i, j), sign(i, j), dim(i, j), max(i, j, 0), min(i, j, 0), &
    int(x), nint(x), floor(x), ceiling(x), exponent(x), merge(i, j, i > 0), int(z)])) error stop 1
  if (any(reals /= [x + y, x - y, x * y, x / y, x**2, i * x, -x, abs(x), &
    mod(x, y), modulo(x, y), sign(x, y), dim(x, y), max(x, y), min(x, y), aint(x), anint(x), &
    fraction(x), spacing(x), rrspacing(x), nearest(x, y), scale(x, i), set_exponent(x, i), real(i)])) error stop 2
  if (any(complexes /= [z + w, z - w, z * w, z**3, -z, 2 * z, conjg(z), &
    cmplx(x, y, 8), cmplx(i, kind=8), cmplx(aimag(z), real(w), 8)])) error stop 3
  if (any(logicals .neqv. [i < j, i <= 7, x > y, x >= 2.5, i == x, i /= 7, z == w, &
    i > 0 .and. j > 0, i > 0 .or. j > 0, i > 0 .eqv. j > 0, i > 0 .neqv. j > 0, .not. i > 0])) error stop 4
  if (absorbed /= 16777216.0) error stop 5
  if (widened /= dble(x(3)) .or. widened == 0.1d0) error stop 6
  if (exact_product /= dprod(x(3), x(3))) error stop 7
  if (wide /= 2147483648_8 .or. lowest + 1 /= -huge(1_8)) error stop 8
  if (2d0**(-1022) /= tiny(1d0) .or. 2.0**(-24) /= epsilon(1.0) / 2) error stop 9
  if (abs(cz / cw - z / w) > 1d-14 .or. abs(cz**cw - z**w) > 1d-14) error stop 10
end program
