! F2018 16.9: the character functions, on arguments that are not constant, empty ones included.
program characters_at_run_time
  implicit none
  character(:), allocatable :: s, empty
  character(4) :: words(3)
  integer :: n

  s = '  banana            '
  empty = ''
  n = len(s) - 17
  if (len_trim(s) /= 8 .or. len(trim(s)) /= 8 .or. len_trim(s(9:)) /= 0 .or. len(trim(empty), 8) /= 0) error stop 1
  if (adjustl(s) /= 'banana' .or. len(adjustl(s)) /= 20 .or. adjustr(s(:10)) /= '    banana') error stop 2
  if (index(s, 'ana') /= 4 .or. index(s, 'ana', back=n > 0) /= 6 .or. index(s, 'x') /= 0) error stop 3
  if (index(s, empty) /= 1 .or. index(s, empty, .true.) /= 21 .or. index(empty, s) /= 0) error stop 4
  if (index(empty, empty) /= 1 .or. index(s(:3), s, .true.) /= 0) error stop 5
  if (scan(s, 'xna') /= 4 .or. scan(s, 'nb', .true.) /= 7 .or. scan(s, empty) /= 0) error stop 6
  if (verify(s, ' b') /= 4 .or. verify(s, ' a', .true., 1) /= 7 .or. verify(s, 'abn ') /= 0) error stop 7
  if (verify(s, empty) /= 1 .or. verify(empty, s) /= 0) error stop 8
  if (repeat(s(3:4), n) /= 'bababa' .or. len(repeat(s, n - 3)) /= 0 .or. repeat(s(3:3), n) /= 'bbb') error stop 9
  if (ichar(s(n:n)) /= 98 .or. ichar(char(197 + n)) /= 200 .or. achar(62 + n)//achar(63 + n) /= 'AB') error stop 10
  if (max(s(3:4), s(5:5), 'apple') /= 'n' .or. len(max(s(3:4), s(5:5), 'apple')) /= 5) error stop 11
  if (min(s(3:4), s(3:3)) /= 'b' .or. merge(s(3:4), 'no', n == 3) /= 'ba') error stop 12
  if (selected_char_kind(s) /= -1 .or. selected_char_kind('Default'//s(:2)) /= kind(s)) error stop 13

  words = [' ab ', 'c   ', '   d']
  if (any(len_trim(words) /= [3, 1, 4]) .or. any(adjustl(words) /= ['ab', 'c ', 'd '])) error stop 14
  if (any(scan(words, ' ', [.true., .false., .true.]) /= [4, 2, 3])) error stop 15
  words = adjustr(words(3:1:-1))
  if (any(words /= ['   d', '   c', '  ab'])) error stop 16
  s = adjustl(s)
  s = trim(s(2:))
  if (s /= 'anana' .or. len(s) /= 5) error stop 17
end program
