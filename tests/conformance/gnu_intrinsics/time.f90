! GNU's clocks and calendars. A type declaration does not make an intrinsic's name external.
program clocks
  implicit none
  real :: etime, parts(2), total
  intrinsic :: dtime
  character(30) :: text
  integer :: fields(9), today(3)
  total = etime(parts)
  if (any(parts < 0) .or. abs(total - sum(parts)) > 1e-3) error stop 1
  call dtime(parts, total)
  if (total < 0) error stop 2
  if (dtime(parts) < 0 .or. second() < 0 .or. mclock8() < 0) error stop 3
  call second(total)
  if (total < 0) error stop 4
  call gmtime(1000000000, fields)
  if (any(fields /= [40, 46, 1, 9, 8, 101, 0, 251, 0])) error stop 5
  call ltime(1000000000, fields)
  call ctime(1000000000_8, text)
  if (fields(6) /= 101 .or. text(5:7) /= 'Sep' .or. text(21:) /= '2001') error stop 6
  if (ctime(1000000000)//'|' /= trim(text)//'|' .or. len(fdate()) /= 24) error stop 7
  call idate(today)
  if (today(1) > 31 .or. today(2) > 12 .or. today(3) < 2001) error stop 8
  call itime(today)
  if (any(today < 0 .or. today > [23, 59, 60])) error stop 9
  if (time8() < 1000000000 .or. kind(time8()) /= 8 .or. kind(time()) /= 4) error stop 10
  total = secnds(0.0)
  if (total < 0 .or. total > 86401) error stop 11
end program
