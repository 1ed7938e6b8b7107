! Without a leading ampersand a statement goes on in column 1, so two quotes can meet across the end of a line.
! Compilers also join them across the blanks that indent the second.
character(9) :: line
line = 'it'&
's'
if (line /= "it's") error stop 1
write (line, 10)
if (line /= 'a"b') error stop 2
write (line, 20)
if (line /= 'a"b') error stop 3
line = 'it'&
   's'
if (line /= "it's") error stop 4
10 format("a"& ! a comment
"b")
20 format("a"&
 "b")
end
