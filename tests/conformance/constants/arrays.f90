! Constructors, sections and transformational intrinsics in constant expressions give what they give at run time.
program arrays
  implicit none
  integer :: i, j
  integer, parameter :: cm(0:1, 3) = reshape([4, 9, -2, 9, 7, 1], [2, 3]), cv(3) = [3, 1, 2], none(0) = [integer ::]
  integer, parameter :: cube(2, 3, 2) = reshape([(mod(7 * i, 11), i = 1, 12)], [2, 3, 2])
  integer, parameter :: parts(*) = [cm(1, :), cm(:, 3:1:-2), cm(0, cv), cm(1:0, :), cube(2, 2:, cv(2:)), &
    ((cm(i, j), j = i + 1, 3), i = 0, 1), (sum(cv(:i)), i = 1, 3), (cv(i:), i = 3, 1, -1)]
  integer, parameter :: reduced(*) = [sum(cm), sum(cube, 2), sum(cm, cm > 1), product(cm, 1, cm /= 9), &
    maxval(cube, 3), minval(cm, mask=cm > 1), count(cube > 4, 1), sum(none), product(none), minval(none), &
    maxloc(cm), maxloc(cm, back=.true.), minloc(cube, 2), maxloc(cm, cm > 9), findloc(cm, 9), &
    findloc(cm, 9, 2, back=.true.), findloc(cv, 5), dot_product(cv, cv), matmul(cm, cv), matmul(cv(:2), cm), &
    matmul(cm, transpose(cm))]
  integer, parameter :: moved(*) = [transpose(cm), cshift(cv, -4), cshift(cm, [1, 2], 2), cshift(cube, cm, 3), &
    eoshift(cv, 1), eoshift(cm, -1, [5, 6], 2), eoshift(cm, cv - 2), spread(cv, 1, 2), spread(cm, 3, 2), &
    spread(1, 1, 0), pack(cm, cm > 1), pack(cv, cv > 2, [7, 8, 9]), unpack(cv, cm > 4, -cm), &
    reshape(cv, [2, 4], [0, 5]), reshape(cube, [3, 2, 2], order=[3, 1, 2])]
  logical, parameter :: truths(*) = [all(cm > 0, 1), any(cm < 0, 2), parity(cm > 4), all(none > 0), any(none > 0), &
    dot_product(cv > 2, cv > 1), matmul(cm > 8, cv > 2)]
  complex, parameter :: cz(2) = [(1, 2), (3, -1)], inner = dot_product(cz, cz(2:1:-1))
  real, parameter :: lengths(2) = [norm2([3.0, 4.0]), norm2([3.0, 4.0] * 2.0**100)]
  integer, parameter :: large(50000) = [(mod(i, 10), i = 1, 50000)], large_sum = sum(large)

  integer, volatile :: m(0:1, 3) = cm, v(3) = cv, c(2, 3, 2) = cube
  complex, volatile :: z(2) = cz

  if (any(parts /= [m(1, :), m(:, 3:1:-2), m(0, v), m(1:0, :), c(2, 2:, v(2:)), &
    ((m(i, j), j = i + 1, 3), i = 0, 1), (sum(v(:i)), i = 1, 3), (v(i:), i = 3, 1, -1)])) error stop 1
  if (any(reduced /= [sum(m), sum(c, 2), sum(m, m > 1), product(m, 1, m /= 9), &
    maxval(c, 3), minval(m, mask=m > 1), count(c > 4, 1), sum(v(:0)), product(v(:0)), minval(v(:0)), &
    maxloc(m), maxloc(m, back=.true.), minloc(c, 2), maxloc(m, m > 9), findloc(m, 9), &
    findloc(m, 9, 2, back=.true.), findloc(v, 5), dot_product(v, v), matmul(m, v), matmul(v(:2), m), &
    matmul(m, transpose(m))])) error stop 2
  if (any(moved /= [transpose(m), cshift(v, -4), cshift(m, [1, 2], 2), cshift(c, m, 3), &
    eoshift(v, 1), eoshift(m, -1, [5, 6], 2), eoshift(m, v - 2), spread(v, 1, 2), spread(m, 3, 2), &
    spread(v(1), 1, 0), pack(m, m > 1), pack(v, v > 2, [7, 8, 9]), unpack(v, m > 4, -m), &
    reshape(v, [2, 4], [0, 5]), reshape(c, [3, 2, 2], order=[3, 1, 2])])) error stop 3
  if (any(truths .neqv. [all(m > 0, 1), any(m < 0, 2), parity(m > 4), all(v(:0) > 0), any(v(:0) > 0), &
    dot_product(v > 2, v > 1), matmul(m > 8, v > 2)])) error stop 4
  if (inner /= dot_product(z, z(2:1:-1)) .or. any(cz%im /= aimag(z))) error stop 5
  if (any(lengths /= [5.0, 5 * 2.0**100])) error stop 6
  if (large_sum /= 225000 .or. large(v(1)) /= 3) error stop 7
end program
