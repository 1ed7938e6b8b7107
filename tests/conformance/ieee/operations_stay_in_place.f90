! F2018 17.3, 17.4: an operation signals between the calls that surround it, and rounds as the mode then says, although
! an optimiser could fold it, merge it with its twin, lift it out of its loop or run it ahead of its guard.
module kernels
  use ieee_arithmetic
  implicit none
contains
  subroutine invert_nonzero(x, y)
    real(8), intent(in) :: x(:)
    real(8), intent(inout) :: y(:)
    integer :: i
    do i = 1, size(x)
      if (x(i) /= 0) y(i) = 1 / x(i)
    end do
  end subroutine

  real(8) function tenth()
    real(8) :: one
    one = 1
    tenth = one / 10
  end function
end module

module unaware
  implicit none
contains
  pure real(8) function third(x)
    real(8), intent(in) :: x
    third = x / 3
  end function
end module

program operations_stay_in_place
  use kernels
  use unaware
  implicit none
  call rounding
  call flags
  call guards
contains
  subroutine rounding
    type(ieee_round_type), parameter :: modes(2) = [ieee_down, ieee_up]
    real(8) :: one, r(2, 8), a(40), b(40, 2)
    real(10) :: e(2)
    real(16) :: q(2)
    complex :: z(2)
    integer(8) :: large
    integer :: i
    one = 1
    large = huge(large)
    a = one
    do i = 1, 2
      call ieee_set_rounding_mode(modes(i))
      r(i, :) = [one / 3, third(one), tenth(), sqrt(one * 2), real(large, 8), sum(a / 2_8**60) + one, &
                 ieee_rint(one / 2), real(real(one + epsilon(one)), 8)]
      b(:, i) = a / 3
      e(i) = one / 3.0_10
      q(i) = one / 3.0_16
      z(i) = cmplx(one, one) / 3
    end do
    call ieee_set_rounding_mode(ieee_nearest)
    if (any(r(2, :6) /= nearest(r(1, :6), 1.0)) .or. any(r(2, 7:) <= r(1, 7:))) error stop 1
    if (any(b(:, 1) /= r(1, 1)) .or. any(b(:, 2) /= r(2, 1))) error stop 2
    if (e(2) /= nearest(e(1), 1.0) .or. q(2) /= nearest(q(1), 1.0) .or. z(1)%im >= z(2)%im) error stop 3
  end subroutine

  subroutine expect(seen, wanted, code)
    logical, intent(in) :: seen(:)
    character(*), intent(in) :: wanted
    integer, intent(in) :: code
    integer :: i
    if (any(seen .neqv. [(wanted(i:i) == 'T', i = 1, size(seen))])) error stop code
  end subroutine

  ! In the order of IEEE_ALL: overflow, division by zero, invalid, underflow, inexact.
  subroutine flags
    logical :: seen(5, 8), is_less
    real :: zero, big, a(50), total
    real(10) :: e
    real(16) :: q
    zero = 0
    big = huge(big)
    a = big
    call ieee_set_flag(ieee_all, .false.)
    call ieee_get_flag(ieee_all, seen(:, 1))
    total = sum(a)
    call ieee_get_flag(ieee_all, seen(:, 2))
    call ieee_set_flag(ieee_all, .false.)
    e = 1 / real(zero, 10)
    call ieee_get_flag(ieee_all, seen(:, 3))
    call ieee_set_flag(ieee_all, .false.)
    q = real(zero, 16) / zero
    call ieee_get_flag(ieee_all, seen(:, 4))
    call ieee_set_flag(ieee_all, .false.)
    a = 1 / a / a
    call ieee_get_flag(ieee_all, seen(:, 5))
    call ieee_set_flag(ieee_all, .false.)
    is_less = q < 1
    call ieee_get_flag(ieee_all, seen(:, 6))
    call ieee_set_flag(ieee_all, .false.)
    a = log(a)
    call ieee_get_flag(ieee_all, seen(:, 7))
    call ieee_set_flag(ieee_all, [.true., .false., .false., .true., .false.])
    call ieee_get_flag(ieee_all, seen(:, 8))
    call expect([seen], 'FFFFF' // 'TFFFT' // 'FTFFF' // 'FFTFF' // 'FFFTT' // 'FFTFF' // 'FTFFF' // 'TFFTF', 4)
    if (total <= big .or. e <= big .or. is_less .or. any(a > -big)) error stop 5
  end subroutine

  subroutine guards
    real(8) :: x(100), y(100), m(20, 20)
    logical :: seen(3)
    integer :: i
    x = [(mod(i, 3), i = 1, 100)]
    y = 0
    m = 1d200
    call ieee_set_flag(ieee_all, .false.)
    call ieee_set_halting_mode(ieee_usual, .true.)
    call invert_nonzero(x, y)
    where (x > 0) y = y + log(x)
    y(1) = sum(1 / max(x, 1d0), x > 0) + maxval(x, x > 1) + norm2(m) + abs(cmplx(m(1, 1), m(2, 2), 8)) + mod(m(1, 1), x(2))
    do i = 1, 100
      if (x(3) /= 0) y(i) = 1 / x(3)
    end do
    call ieee_get_flag(ieee_usual, seen)
    call expect(seen, 'FFF', 6)
    if (y(2) /= 0.5d0 + log(x(2)) .or. y(1) < 2d201) error stop 7
  end subroutine
end program
