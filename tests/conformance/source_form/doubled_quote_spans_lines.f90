! Without a leading ampersand a statement goes on in column 1, so two quotes can meet across the end of a line.
character(9) :: line
line = 'it'&
's'
if (line /= "it's") error stop 1
write (line, 10)
if (line /= 'a"b') error stop 2
write (line, 20)
if (line /= 'ab') error stop 3
10 format("a"& ! a comment
"b")
20 format("a"&
 "b")
end
