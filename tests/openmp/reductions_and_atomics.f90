! Every reduction gives the serial result, also of arrays and by DECLARE REDUCTION; so does every form of ATOMIC.
! RUN: %S/on_teams %situ %s
module spans
  implicit none
  type span
    integer :: low = huge(0), high = -huge(0)
  end type
  !$omp declare reduction(cover: span: omp_out = span(min(omp_out%low, omp_in%low), max(omp_out%high, omp_in%high)))
  !$omp declare reduction(gcd: integer, integer(8): omp_out = common_factor(int(omp_out), int(omp_in))) &
  !$omp initializer(omp_priv = omp_orig)
contains
  pure recursive integer function common_factor(a, b) result(r)
    integer, intent(in) :: a, b
    r = a
    if (b /= 0) r = common_factor(b, mod(a, b))
  end function
end module
program main
  use spans
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer :: i, total, bits, ors, xors, bins(0:3), factor, ticket, tickets(100), slot(2)
  integer(1) :: least
  integer, allocatable :: grid(:, :)
  real :: product, top, dot, x
  complex(8) :: z
  logical :: all_of, any_of, same, odd
  type(span) :: s(2)
  total = 1; bits = -1; ors = 0; xors = 0; bins = 1; least = 127; product = 3; z = 0; factor = 720; dot = 0
  top = ieee_value(top, ieee_negative_inf); x = top
  all_of = .true.; any_of = .false.; same = .true.; odd = .false.
  allocate (grid(2, -1:0), source=0)
  !$omp parallel do reduction(-: total) reduction(+: bins, grid, z) reduction(*: product) reduction(max: top) &
  !$omp reduction(min: least) reduction(iand: bits) reduction(ior: ors) reduction(ieor: xors) reduction(.and.: all_of) &
  !$omp reduction(.or.: any_of) reduction(.eqv.: same) reduction(.neqv.: odd) reduction(cover: s) reduction(gcd: factor)
  do i = 1, 8
    total = total - i; bins(mod(i, 4)) = bins(mod(i, 4)) + i; grid = grid + 1; z = z + (1, 2); product = product * 2
    top = max(top, x); least = min(least, int(100 + i, 1)); bits = iand(bits, not(i)); ors = ior(ors, i)
    xors = ieor(xors, i); all_of = all_of .and. i > 0; any_of = any_of .or. i == 8; same = same .eqv. i > 3
    odd = odd .neqv. i > 3; s = span(min(s(1)%low, i), max(s(1)%high, i)); factor = common_factor(factor, 12 * i)
  end do
  if (total /= -35 .or. any(bins /= [13, 7, 9, 11]) .or. any(grid /= 8) .or. z /= (8, 16)) error stop 1
  if (product /= 768 .or. top /= x .or. least /= 101 .or. bits /= -16 .or. ors /= 15 .or. xors /= 8) error stop 2
  if (.not. (all_of .and. any_of .and. odd) .or. same .or. any(s%low /= 1 .or. s%high /= 8)) error stop 3
  if (factor /= 12) error stop 4

  !$omp simd reduction(+: dot)
  do i = 1, 100
    dot = dot + real(i)
  end do
  if (dot /= 5050 .or. i /= 101) error stop 5

  ticket = 0; tickets = 0; slot = 0; x = 0; z = 0; odd = .false.
  !$omp parallel do private(total)
  do i = 1, 100
    !$omp atomic capture
    total = ticket
    ticket = ticket + 1
    !$omp end atomic
    tickets(total + 1) = tickets(total + 1) + 1
    !$omp atomic
    slot(1 + mod(i, 2)) = max(i, slot(1 + mod(i, 2)), 3)
    !$omp atomic update seq_cst
    x = 0.5d0 * i + x
    !$omp atomic
    z = z - (0, 1)
    !$omp atomic
    odd = odd .neqv. i > 1
    !$omp atomic write
    ors = 77
    !$omp atomic read
    total = ors
    if (total /= 77) error stop 6
  end do
  if (any(tickets /= 1) .or. any(slot /= [100, 99]) .or. x /= 2525 .or. z /= (0, -100) .or. .not. odd) error stop 7
end program
