! Old programs say SAVE more than once.
if (next() + next() /= 3) error stop 1
end

integer function next()
  integer, save :: count
  save count
  data count/0/
  count = count + 1
  next = count
end
