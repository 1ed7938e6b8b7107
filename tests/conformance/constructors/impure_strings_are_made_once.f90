! F2018 7.8: each item of a constructor is evaluated once, even if only evaluating it tells the length.
program impure_strings_are_made_once
  implicit none
  character(:), allocatable :: words(:)
  integer :: calls = 0, n, i
  n = 20 + command_argument_count()
  words = [(next(3), i=1, n)]
  if (calls /= n .or. len(words) /= 3 .or. size(words) /= n) error stop 1
  if (words(1) /= 'aaa' .or. words(n) /= 'ttt') error stop 2
  calls = 0
  words = [(next(5), i=1, n - 20), (next(2)//'!', words(i), i=1, 2)]//'?'
  if (calls /= 2 .or. any(words /= ['aa!?', 'aaa?', 'bb!?', 'bbb?'])) error stop 3
  words = [(next(0), i=1, n)]
  if (len(words) /= 0 .or. size(words) /= n) error stop 4
contains
  function next(length)
    integer, intent(in) :: length
    character(:), allocatable :: next
    next = repeat(achar(iachar('a') + calls), length)
    calls = calls + 1
  end function
end program
