! Checks of the real and complex of kind `wp`. Values that come from `one` are computed at run time, the others folded.
  real(wp), parameter :: eps = epsilon(1.0_wp), pi = 3.14159265358979323846264338327950288_wp
  real(wp), parameter :: x0 = 0.3_wp, y0 = 1.7_wp
  complex(wp), parameter :: z0 = (0.3_wp, -1.7_wp), w0 = (2.0_wp, 0.1_wp)
  real(wp), volatile :: one = 1
  real(wp) :: x, y
  complex(wp) :: z, w
  x = x0 * one
  y = y0 * one
  z = z0 * one
  w = w0 * one
  call arithmetic
  call functions
  call model
  call arrays
  call storage
contains
  subroutine agree(folded, computed, code)
    real(wp), intent(in) :: folded(:), computed(:)
    integer, intent(in) :: code
    if (any(.not. abs(folded - computed) <= 8 * eps * abs(folded))) error stop code
  end subroutine

  subroutine arithmetic
    integer :: n
    n = int(one) * 7
    if (one + eps == one .or. one + eps / 2 /= one .or. 1 + eps == 1) error stop 1
    if (any([x0 + y0, x0 - y0, x0 * y0, x0 / y0] /= [x + y, x - y, x * y, x / y])) error stop 2
    if (any([z0 + w0, z0 - w0, z0 * w0, z0 / w0, w0 / z0, -z0] /= [z + w, z - w, z * w, z / w, w / z, -z])) error stop 3
    call agree([y0**7, y0**(-7), y0**x0], [y**n, y**(-7), y**x], 4)
    if (abs(z0**w0 - z**w) > 16 * eps * abs(z**w) .or. abs(z0**7 - z**n) > 16 * eps * abs(z**n)) error stop 5
    if (any([mod(-y0, x0), modulo(-y0, x0), dim(y0, x0), sign(x0, -y0), max(x0, y0), min(x0, y0), abs(-x0)] /= &
            [mod(-y, x), modulo(-y, x), dim(y, x), sign(x, -y), max(x, y), min(x, y), abs(-x)])) error stop 6
    if (any([aint(-y), anint(-y), anint(-y0), aint(-y0)] /= [-1, -2, -2, -1])) error stop 7
    if (any([nint(y), floor(-y), ceiling(y), int(y), nint(y0), floor(-y0)] /= [2, -2, 2, 1, 2, -2])) error stop 8
    if (int(one * huge(1_8), 8) /= huge(1_8) .or. nint(2.0_wp**100 * one, 16) /= 2_16**100) error stop 9
    if (real(x, 8) /= 0.3d0 .or. real(x0) /= 0.3 .or. real(0.3d0, wp) == x) error stop 10
    if (z%im /= -y0 .or. aimag(conjg(z0)) /= y .or. cmplx(x, -y, wp) /= z0 .or. z0%re /= x) error stop 11
    if (cmplx(z, kind=8) /= (0.3d0, -1.7d0) .or. x0 >= y0 .or. .not. x < y .or. z0 == w0) error stop 12
  end subroutine

  subroutine functions
    call agree([pi, pi, pi], [4 * atan(one), acos(-1.0_wp), atan2(0 * one, -one)], 20)
    call agree([sin(x0), cos(x0), tan(x0), asin(x0), acos(x0), atan(x0), sinh(x0), cosh(x0), tanh(x0)], &
               [sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), sinh(x), cosh(x), tanh(x)], 21)
    call agree([asinh(x0), acosh(y0), atanh(x0), exp(x0), log(x0), log10(x0), sqrt(x0), hypot(x0, y0), abs(z0)], &
               [asinh(x), acosh(y), atanh(x), exp(x), log(x), log10(x), sqrt(x), hypot(x, y), abs(z)], 22)
    call agree([erf(x0), erfc(x0), gamma(x0), log_gamma(x0), erfc_scaled([x0, -y0, 50 + x0, 500 + x0, 5000 + x0])], &
               [erf(x), erfc(x), gamma(x), log_gamma(x), erfc_scaled([x, -y, 50 + x, 500 + x, 5000 + x])], 23)
    call agree([bessel_j0(x0), bessel_j1(x0), bessel_y0(x0), bessel_y1(x0), bessel_jn(3, y0), bessel_yn(1, 2, x0)], &
               [bessel_j0(x), bessel_j1(x), bessel_y0(x), bessel_y1(x), bessel_jn(3, y), bessel_yn(1, 2, x)], 24)
    call agree([sind(y0), cosd(y0), tand(y0), 30.0_wp, 45.0_wp], [sind(y), cosd(y), tand(y), asind(one / 2), atand(one)], 25)
    if (any(abs([sin(z0), cos(z0), tan(z0), asin(z0), acos(z0), atan(z0), exp(z0), log(z0), sqrt(z0)] - &
                [sin(z), cos(z), tan(z), asin(z), acos(z), atan(z), exp(z), log(z), sqrt(z)]) > 16 * eps)) error stop 26
    if (any(abs([sinh(z0), cosh(z0), tanh(z0), asinh(z0), acosh(z0), atanh(z0)] - &
                [sinh(z), cosh(z), tanh(z), asinh(z), acosh(z), atanh(z)]) > 16 * eps)) error stop 27
    if (any([sind(30 * one), cosd(60 * one), tand(45 * one), cosd(90 * one)] /= [0.5, 0.5, 1.0, 0.0])) error stop 19
    if (tanh((-1e8_wp, 1)) /= -1 .or. tan((1, 1e8_wp)) /= (0, 1)) error stop 28
    if (abs(bessel_yn(100000, 1e5_wp) + 0.01669_wp) > 1e-5) error stop 29
  end subroutine

  subroutine model
    real(wp), parameter :: samples(*) = [x0, -y0, huge(x0), tiny(x0), tiny(x0) / 8, 0.0_wp]
    real(wp) :: a(size(samples))
    a = samples * one
    if (digits(x) /= wanted_digits .or. eps /= 2.0_wp**(1 - wanted_digits) .or. range(z) /= 4931) error stop 30
    if (tiny(x) /= 2.0_wp**(-16382) .or. exponent(huge(x)) /= 16384 .or. storage_size(z) /= 256) error stop 31
    if (any(exponent(a) /= exponent(samples)) .or. any(fraction(a) /= fraction(samples))) error stop 32
    if (any(spacing(a) /= spacing(samples)) .or. any(rrspacing(a) /= rrspacing(samples))) error stop 33
    if (any(nearest(a, -1.0) /= nearest(samples, -1.0)) .or. nearest(one, 1d0) /= 1 + eps) error stop 34
    if (any(scale(a, -3) /= scale(samples, -3)) .or. any(set_exponent(a, 9000) /= set_exponent(samples, 9000))) error stop 35
    if (selected_real_kind(precision(x)) /= wp .or. selected_real_kind(precision(x) * int(one)) /= wp) error stop 36
  end subroutine

  subroutine arrays
    real(wp), parameter :: m(2, 2) = reshape([x0, y0, 1 + eps, 1.0_wp], [2, 2])
    real(wp), allocatable :: a(:, :), long(:)
    complex(wp) :: c(3)
    integer :: i
    a = m * one
    call agree([sum(m), product(m), matmul(m, m), norm2(m), norm2(m * 1e4000_wp), norm2(m * 1e-4000_wp)], &
               [sum(a), product(a), matmul(a, a), norm2(a), norm2(a * 1e4000_wp), norm2(a * 1e-4000_wp)], 40)
    if (maxval(a(:, 2)) /= 1 + eps .or. minloc(a(:, 2), 1) /= 2 .or. minloc(m(:, 2), 1) /= 2) error stop 41
    if (maxval(a, a > 9) /= -huge(x) .or. minval(m, m > 9) /= huge(x) .or. any(findloc(a, one) /= 2)) error stop 42
    long = [(1 + mod(7 * i, 100) * eps, i = 1, 100)]
    if (maxloc(long, 1) /= 57 .or. maxval(long) /= 1 + 99 * eps .or. count(long > 1) /= 99) error stop 43
    long(2:) = long(:99)
    where (long > 1 + 50 * eps) long = 0
    if (long(2) /= 1 + 7 * eps .or. long(58) /= 0) error stop 44
    c = [z, w, z]
    if (abs(dot_product(c, c) - dot_product([z0, w0, z0], [z0, w0, z0])) > 64 * eps) error stop 45
    c%im = [1, 2, 3]
    if (any(c%re /= [x0, 2.0_wp, x0]) .or. sum(aimag(c)) /= 6 .or. any(eoshift([z0], 1) /= 0)) error stop 46
  end subroutine

  subroutine storage
    type record
      integer(1) :: tag = 1
      complex(wp) :: value = z0
    end type
    type(record), save :: r
    real(wp), save :: pair(2)
    complex(wp), save :: both
    equivalence (pair, both)
    data both /z0/
    if (storage_size(r) /= 384 .or. r%value /= z .or. pair(2) /= -y) error stop 50
    if (transfer(transfer(z, [0_1]), z) /= z0 .or. transfer(transfer(x0, 0_16), x) /= x) error stop 51
    if (transfer(transfer(x, 0_16), x) /= x0 .or. twice(z, x) /= z0 + x0) error stop 52
  end subroutine

  complex(wp) function twice(a, b)
    complex(wp), value :: a
    real(wp), value :: b
    twice = a + b
  end function
