! Integers and logicals of kind 16 have 128 bits in operators, intrinsics, loops and SELECT CASE, folded or not.
program integer_kind_16
  implicit none
  integer, parameter :: k = selected_int_kind(38)
  integer(k), parameter :: p = 123456789012345678901234567890_k, q = -98765432109876543210_k
  integer(k), volatile :: one = 1
  integer(k) :: a, b, i, total, list(40)
  integer :: j
  logical(16) :: flags(3)
  a = p * one
  b = q * one
  if (k /= 16 .or. huge(a) /= 170141183460469231731687303715884105727_k .or. digits(a) /= 127) error stop 1
  if (any([a + b, a - b, a / b, b * 1000, mod(a, b), modulo(a, b), -a, abs(b), sign(a, b), dim(a, b), max(a, b)] /= &
          [p + q, p - q, p / q, q * 1000, mod(p, q), modulo(p, q), -p, abs(q), sign(p, q), dim(p, q), max(p, q)])) error stop 2
  if (a / b /= -1249999988 .or. (3 * one)**80 /= 3_k**80 .or. 2**(100 * one) /= shiftl(1_k, 100)) error stop 3
  if ((2 * one)**(-2_k**64 * one) /= 0 .or. modulo(a, 2_k**64 + 2) /= modulo(p, 2_k**64 + 2)) error stop 4
  total = 2_k**62
  total = total * 8 + total + total + total
  if (total /= 11 * 2_k**62 .or. real(total, 8) /= 11 * 2d0**62 .or. int(1d30 * one, k) /= int(1d30, k)) error stop 5
  if (any([iand(a, b), ior(a, b), ieor(a, b), not(a), ishft(b, -70), ishft(a, 20), shifta(b, 128), ishftc(a, 77)] /= &
          [iand(p, q), ior(p, q), ieor(p, q), not(p), ishft(q, -70), ishft(p, 20), shifta(q, 128), ishftc(p, 77)])) error stop 6
  if (any([ibits(a, 60, 30), ibset(a, 126), ibclr(b, 100), dshiftl(a, b, 70), maskl(70 * one, k), maskr(70 * one, k)] /= &
          [ibits(p, 60, 30), ibset(p, 126), ibclr(q, 100), dshiftl(p, q, 70), -2_k**58, maskr(70, k)])) error stop 7
  if (any([leadz(a), trailz(a * 2_k**20), popcnt(b), poppar(b)] /= [31, 21, popcnt(q), poppar(q)])) error stop 8
  if (leadz(p) /= 31 .or. trailz(2_k**99) /= 99 .or. .not. btest(a, 96) .or. .not. bgt(b, a)) error stop 9
  if (.not. blt(-1_8, 2_k**64 * one) .or. int(z'10000000000000000000000001', k) /= 2_k**100 + 1) error stop 10

  total = 0
  do i = a, a + 9, 3
    total = total + (i - a)
  end do
  if (total /= 18 .or. i /= p + 12) error stop 11
  do i = -huge(i), huge(i)
    if (i > -huge(i) + 2) exit
  end do
  if (i /= -huge(i) + 3) error stop 12
  select case (a)
  case (:2_k**64)
    error stop 13
  case (p)
  case default
    error stop 14
  end select

  list = [(a + i, i = 1, 40)]
  list(a - p + 2) = b
  if (sum(list) /= 39 * p + 818 + q .or. maxval(list) /= p + 40 .or. minloc(list, 1, kind=k) /= 2) error stop 15
  if (minval(list, list == 0) /= huge(a) .or. findloc(list, p + 7, 1) /= 7 .or. size(list, kind=k) /= 40) error stop 16
  forall (j = 2:40, j < 2_k**64 * one + 3) list(j) = list(j - 1)
  if (list(40) /= p + 39 .or. list(3) /= q) error stop 18
  flags = list(:3) > 0
  if (count(flags) /= 2 .or. all(flags) .or. storage_size(flags) /= 128) error stop 17
end program
