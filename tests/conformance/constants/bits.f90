! The bit intrinsics see the width of their kind, in constant expressions as at run time; so does a BOZ constant.
program bits
  implicit none
  integer(1), parameter :: cb(3) = [-77_1, 0_1, 90_1]
  integer(8), parameter :: cw(3) = [-1234567890123_8, 0_8, huge(1_8)]
  integer, parameter :: cn(3) = [3, 0, 7]
  integer(1), parameter :: bytes(*) = [not(cb), iand(cb, 60_1), ior(cb, 60_1), ieor(cb, 60_1), ibset(cb, cn), &
    ibclr(cb, cn), ibits(cb, cn, 1), ishft(cb, cn), ishft(cb, -cn), ishft(cb, 8), ishftc(cb, cn), &
    ishftc(cb, -2, 5), shiftl(cb, cn), shiftr(cb, cn), shifta(cb, cn), dshiftl(cb, 60_1, cn), &
    dshiftr(cb, 60_1, cn), merge_bits(cb, 60_1, 15_1), maskl(cn, 1), maskr(cn, 1), iall(cb), iany(cb), iparity(cb)]
  integer(8), parameter :: words(*) = [ishft(cw, 64), ishft(cw, -63), ishftc(cw, 64), ishftc(cw, -cn), &
    shiftr(cw, 64), shifta(cw, 63), ibits(cw, 0, 64), dshiftl(cw, 5_8, 64), maskl(64 - cn, 8), maskr(64 - cn, 8)]
  integer, parameter :: counts(*) = [leadz(cb), trailz(cb), popcnt(cb), poppar(cb), leadz(cw), trailz(cw), popcnt(cw)]
  logical, parameter :: tests(*) = [btest(cb, cn), bge(cb, 90_1), bgt(cb, 90_1), ble(cw, 1_8), blt(cw, z'ff')]

  integer(1), volatile :: b(3) = cb
  integer(8), volatile :: w(3) = cw
  integer, volatile :: n(3) = cn

  if (any(bytes /= [not(b), iand(b, 60_1), ior(b, 60_1), ieor(b, 60_1), ibset(b, n), &
    ibclr(b, n), ibits(b, n, 1), ishft(b, n), ishft(b, -n), ishft(b, 8), ishftc(b, n), &
    ishftc(b, -2, 5), shiftl(b, n), shiftr(b, n), shifta(b, n), dshiftl(b, 60_1, n), &
    dshiftr(b, 60_1, n), merge_bits(b, 60_1, 15_1), maskl(n, 1), maskr(n, 1), iall(b), iany(b), iparity(b)])) &
    error stop 1
  if (any(words /= [ishft(w, 64), ishft(w, -63), ishftc(w, 64), ishftc(w, -n), &
    shiftr(w, 64), shifta(w, 63), ibits(w, 0, 64), dshiftl(w, 5_8, 64), maskl(64 - n, 8), maskr(64 - n, 8)])) &
    error stop 2
  if (any(counts /= [leadz(b), trailz(b), popcnt(b), poppar(b), leadz(w), trailz(w), popcnt(w)])) error stop 3
  if (any(tests .neqv. [btest(b, n), bge(b, 90_1), bgt(b, 90_1), ble(w, 1_8), blt(w, z'ff')])) error stop 4
  if (int(z'ffffffff') /= -1 .or. int(z'ffffffff', 8) /= 4294967295_8) error stop 5
  if (int(b'101') /= 5 .or. int(o'17') /= 15 .or. iand(b(3), z'0f') /= 10) error stop 6
  if (real(z'3fc00000') /= 1.5 .or. dble(z'4000000000000000') /= 2) error stop 7
end program
