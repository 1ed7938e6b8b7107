! F2018 6.3.2: a token or a string may be split over lines, comments may stand among continuation lines, a semicolon
! ends a statement, and the blank in some keywords is optional. No word is reserved.
program continuations_and_blanks
  implicit none
  doubleprecision :: real
  character(len=:), allocatable :: text
  integer :: if(2), do, end

  text = 'a;b &
    ! it's a comment
    &! c''d"&
    &&'
  if (text /= "a;b ! c'd""&") error stop 1

  do = 1&
    &2 + & ! twelve

    3; end = 0;; real = 1.d0
  if (do /= 15) error stop 2

  if (1) = 4; if (2) = 5
  if (if (1).eq.4.and.5.eq.if (2)) if (1) = 6
  if (if (1) /= 6) error stop 3

  loop: do do = 1, 3
    selectcase (do)
    case (2)
      cycle loop
    endselect
    end = end + do
  en&
  &ddo loop
  if (end /= 4) then; error stop 4; elseif (real /= 1) then; error stop 5; endif
endprogram
