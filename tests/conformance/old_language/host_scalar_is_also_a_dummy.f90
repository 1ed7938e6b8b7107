! Against the standard, an internal procedure changes a dummy and reads the host's name for the same scalar.
integer :: status
integer, save :: count
status = 0
count = 0
call retry(status, count, 3)
if (status /= 4 .or. count /= 8) error stop 1
call outer(status)
if (status /= 10) error stop 2
contains
  recursive subroutine retry(code, tally, depth)
    integer :: code, tally, depth
    if (depth > 0) call retry(code, tally, depth - 1)
    code = code + 1
    if (status /= depth + 1) error stop 3
    count = count + 1
    tally = tally + 1
    if (count /= 2*status) error stop 4
  end subroutine
end

subroutine outer(total)
  integer :: total
  call fill(total, 2)
contains
  recursive subroutine fill(sum, depth)
    integer :: sum, depth, trip
    do trip = 1, 100
      if (total >= 10) exit
      sum = sum + 1
    end do
    if (depth > 0) call fill(sum, depth - 1)
  end subroutine
end
