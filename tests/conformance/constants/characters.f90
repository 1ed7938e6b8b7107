! Strings in constant expressions are cut, padded, compared and searched as they are at run time.
program characters
  implicit none
  character(*), parameter :: cs = '  banana ', cw(3) = [character(4) :: 'pear', 'fig', 'apple']
  character(*), parameter :: joined = trim(cs) // '|' // adjustl(cs) // adjustr(cs) // repeat(cs(3:4), 3) // &
    cs(:0) // cw(2)(2:) // achar(65) // char(200) // max(cw(2), 'fi') // minval(cw) // maxval(cw) // new_line(cs)
  integer, parameter :: places(*) = [len(cs), len_trim(cw), index(cs, 'an'), index(cs, 'an', .true.), &
    index(cs, ''), index(cs, '', .true.), index('a', cs), scan(cw, 'ei'), scan(cw, 'p', back=.true.), &
    verify(cs, ' b'), verify(cs, ' a', .true.), verify(cs, cs), iachar(cw(:)(1:1)), ichar(char(200)), &
    maxloc(cw), findloc(cw, 'fig')]
  logical, parameter :: order(*) = [cw == 'fig', cw < 'fig!', cw >= 'fig', lge(cw, 'fig'), lgt(cw, 'fig'), &
    lle(cw, 'fig'), llt(cw, 'fig'), cw(2) > 'fig' // achar(9)]
  character(2), parameter :: cut = cs(3:)
  character(12), parameter :: padded = cs
  character(5000), parameter :: long = cs

  character(len(cs)), volatile :: s = cs
  character(4), volatile :: w(3) = cw
  character(len(long)) :: copy

  if (joined /= trim(s) // '|' // adjustl(s) // adjustr(s) // repeat(s(3:4), 3) // &
    s(:0) // w(2)(2:) // achar(65) // char(200) // max(w(2), 'fi') // minval(w) // maxval(w) // new_line(s)) &
    error stop 1
  if (any(places /= [len(s), len_trim(w), index(s, 'an'), index(s, 'an', .true.), &
    index(s, ''), index(s, '', .true.), index('a', s), scan(w, 'ei'), scan(w, 'p', back=.true.), &
    verify(s, ' b'), verify(s, ' a', .true.), verify(s, s), iachar(w(:)(1:1)), 200, &
    maxloc(w), findloc(w, 'fig')])) error stop 2
  if (any(order .neqv. [w == 'fig', w < 'fig!', w >= 'fig', lge(w, 'fig'), lgt(w, 'fig'), &
    lle(w, 'fig'), llt(w, 'fig'), w(2) > 'fig' // achar(9)])) error stop 3
  if (len(joined) /= 51 .or. cut /= 'ba' .or. padded(9:) /= '' .or. len_trim(long) /= 8) error stop 4
  copy = repeat('x', len(copy))
  copy = cs
  if (copy /= long) error stop 5
end program
