! The faults of a constant format are found when it is compiled.
program formats
  character(*), parameter :: open_group = '(2(i3, a)'
  print open_group, 1 ! error: the format lacks a closing ')'
  print 'i3', 1 ! error: a format must begin with '('
  print '(i3, y2)', 1 ! error: 'y' in the format is not an edit descriptor
  print '(es)', 1.0 ! error: the edit descriptor ES needs a number after it
  print '("total, i3)', 1 ! error: has no closing quote
  print '(9hab)' ! error: ends within the text of an H edit descriptor
  print '(1x, 2(f8.3, a) )) anything', 1.0
  print '(sp, ss, bn, rz, dc, -1pe12.4e3, tl2, 3h)"(, "a""(", *(g0, :, /), $)', 1.0
10 format (2(i3, a) ! error: the format lacks a closing ')'
20 format (i3, k4) ! error: 'k' in the format is not an edit descriptor
end program
