! -fdec applies logical operators to bits, gives strings to numbers, and has default widths, STATIC and AUTOMATIC.
! flags: -fdec -fno-automatic -finit-local-zero
program main
  integer :: k = 12, word
  character(20) :: text
  if (any([k .and. 10, k .or. 3, k .xor. 10, .not. k, k .eqv. 12] /= [8, 15, 6, -13, -1])) error stop 1
  word = 'ab'
  if (word /= transfer('ab  ', 0)) error stop 2
  write (text, '(i, a)') k, '|'
  if (text /= '          12|') error stop 3
  if (calls() /= 11) error stop 4
  if (calls() /= 21) error stop 5
contains
  integer function calls()
    integer, static :: kept
    integer, automatic :: fresh
    kept = kept + 10
    fresh = fresh + 1
    calls = kept + fresh
  end function
end program
