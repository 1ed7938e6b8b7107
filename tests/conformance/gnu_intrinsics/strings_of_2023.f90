! TOKENIZE, F_C_STRING and SELECTED_LOGICAL_KIND (F2023 16.9.210, 18.2.3.9, 16.9.182).
program strings_of_2023
  use iso_c_binding, only: f_c_string, c_null_char
  implicit none
  character(:), allocatable :: words(:), marks(:)
  integer, allocatable :: first(:), last(:)
  integer, parameter :: folded = selected_logical_kind(17)
  integer :: bits(4) = [1, 8, 65, 129], i

  call tokenize('one,,three;4', ',;', words, marks)
  if (size(words) /= 4 .or. len(words) /= 5) error stop 1
  if (any(words /= ['one  ', '     ', 'three', '4    ']) .or. any(marks /= [',', ',', ';'])) error stop 2
  call tokenize('', ',', words)
  if (size(words) /= 1 .or. len(words) /= 0) error stop 3
  call tokenize('ab,,c', ',', last=last, first=first)
  if (any(first /= [1, 4, 5]) .or. any(last /= [2, 3, 5])) error stop 4

  if (f_c_string('ab  ') /= 'ab' // c_null_char .or. len(f_c_string('ab  ', asis=.true.)) /= 5) error stop 5
  if (folded /= 4 .or. any([(selected_logical_kind(bits(i)), i = 1, 4)] /= [1, 1, 16, -1])) error stop 6
end program
