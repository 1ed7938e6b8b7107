! F2018 16.3: the bit functions agree with the bit model for every position and count, 0 and the whole width included.
program bits_at_run_time
  implicit none
  integer(8), parameter :: patterns(4) = [0_8, -1_8, 6148914691236517206_8, -3141592653589793115_8]
  integer :: i
  integer(1), volatile :: byte
  integer(8), volatile :: word
  integer :: words(3)

  do i = 1, size(patterns)
    call check_bytes(transfer(patterns(i), 1_1), 77_1)
    call check_words(patterns(i), 88172645463325252_8)
  end do

  byte = -1
  word = 255
  if (.not. bge(byte, 1_1) .or. .not. bgt(-word, word) .or. blt(byte, 127_1) .or. .not. ble(word, word)) error stop 1
  if (merge_bits(patterns(i - 3), 32_8, 15_8) /= 47 .or. not(byte) /= 0) error stop 2
  if (iand(word, 260_8) /= 4 .or. ior(word, 260_8) /= 511 .or. ieor(word, 260_8) /= 507) error stop 3
  words = [1, 2, 3]
  call mvbits(words, 0, 2, words, [2, 4, 30])
  if (any(words /= [5, 34, -1073741821])) error stop 4
contains
  subroutine check_bytes(x, y)
    integer(1), intent(in) :: x, y
    logical :: b(0:7), c(0:7)
    integer(8) :: s
    integer :: k
    b = btest(x, [(k, k = 0, 7)])
    c = btest(y, [(k, k = 0, 7)])
    if (popcnt(x) /= count(b) .or. poppar(x) /= mod(count(b), 2)) error stop 10
    if (trailz(x) /= findloc([b, .true.], .true., 1) - 1 .or. leadz(x) /= 8 - findloc(b, .true., 1, back=.true.)) error stop 11
    do s = 0, 8
      call same(int(shiftl(x, s), 8), eoshift(b, -s), 12)
      call same(int(shiftr(x, s), 8), eoshift(b, s), 13)
      call same(int(shifta(x, s), 8), eoshift(b, s, b(7)), 14)
      call same(int(ishft(x, s), 8), eoshift(b, -s), 15)
      call same(int(ishft(x, -s), 8), eoshift(b, s), 16)
      call same(int(ishftc(x, s), 8), cshift(b, -s), 17)
      call same(int(dshiftl(x, y, s), 8), [c(8 - s:), b(:7 - s)], 18)
      call same(int(maskl(s, 1), 8), [(k >= 8 - s, k = 0, 7)], 19)
    end do
  end subroutine

  subroutine check_words(x, y)
    integer(8), intent(in) :: x, y
    logical :: b(0:63), c(0:63)
    integer(1) :: s
    integer(8) :: moved
    integer :: k, n
    b = btest(x, [(k, k = 0, 63)])
    c = btest(y, [(k, k = 0, 63)])
    do s = 0, 64
      call same(shiftl(x, s), eoshift(b, -s), 20)
      call same(shifta(x, s), eoshift(b, s, b(63)), 21)
      call same(ishft(x, -s), eoshift(b, s), 22)
      call same(ishftc(x, -s), cshift(b, s), 23)
      call same(dshiftr(x, y, s), [c(s:), b(:s - 1)], 24)
      call same(maskr(s, 8), [(k < s, k = 0, 63)], 25)
      if (s < 64) call same(ibset(x, s), b .or. [(k == s, k = 0, 63)], 26)
      if (s < 64) call same(ibclr(x, s), b .and. [(k /= s, k = 0, 63)], 27)
      do n = 0, 64 - s
        call same(ibits(x, s, n), [b(s:s + n - 1), (.false., k = n, 63)], 28)
        moved = y
        call mvbits(x, int(s), n, moved, 64 - n)
        call same(moved, [c(:63 - n), b(s:s + n - 1)], 29)
      end do
      do n = max(1, int(s)), 64
        call same(ishftc(x, s, n), [cshift(b(:n - 1), -s), b(n:)], 30)
        call same(ishftc(x, -s, n), [cshift(b(:n - 1), s), b(n:)], 31)
      end do
    end do
  end subroutine

  subroutine same(value, bits, code)
    integer(8), intent(in) :: value
    logical, intent(in) :: bits(0:)
    integer, intent(in) :: code
    integer :: k
    do k = 0, ubound(bits, 1)
      if (btest(value, k) .neqv. bits(k)) error stop code
    end do
  end subroutine
end program
