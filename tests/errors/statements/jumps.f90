! A jump goes to a labelled executable statement in its own block or an enclosing one.
subroutine jumps(x)
  real :: x
  go to 10 ! error: label 10 is not defined
  go to 20 ! warning: does not enter by a jump
  if (x > 0) then
20  x = 0
  end if
  go to 30 ! error: cannot be jumped to
30 format (i5)
  print 40, x ! error: label 40 is not on a FORMAT statement
40 continue
40 continue ! error: label 40 is defined twice
  go to (40, 40), x ! error: must be integer
  exit ! error: this EXIT is not inside a loop
  named: if (x > 0) then
    cycle named ! error: CYCLE needs a loop
    exit unnamed ! error: not inside a construct named 'unnamed'
  end if named
end subroutine
