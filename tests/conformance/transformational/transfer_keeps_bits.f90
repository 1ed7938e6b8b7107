! F2018 16.9.193: TRANSFER gives the bits of its source, in array element order, the type of its mold.
program transfer_keeps_bits
  implicit none
  type pair
    integer :: left, right
  end type
  integer :: n(4), zero
  real :: x(2)
  character(5) :: word
  character(1), allocatable :: letters(:)
  character(:), allocatable :: text
  type(pair) :: p
  zero = command_argument_count()
  x = [1, -2] + zero
  n = [1, 2, 3, 4] + zero
  if (transfer(x(1), 0) /= 1065353216 .or. any(transfer(transfer(x, n), x) /= x)) error stop 1
  if (transfer(transfer(x, 1_8), (0.0, 0.0)) /= (1, -2)) error stop 2
  p = transfer(n(4:1:-2), p)
  if (p%left /= 4 .or. p%right /= 2 .or. any(transfer(p, n) /= [4, 2])) error stop 3
  if (size(transfer(n(:3), [1_8])) /= 2 .or. size(transfer(n(:zero), x)) /= 0) error stop 4
  if (any(transfer(n + 1, 0, 3 + zero) /= [2, 3, 4]) .or. transfer(n, 0) /= 1) error stop 5
  n(2:) = transfer(n, n, 3)
  if (any(n /= [1, 1, 2, 3])) error stop 6
  word = 'fjord'
  letters = transfer(word, 'a', len(word))
  if (any(letters /= ['f', 'j', 'o', 'r', 'd'])) error stop 7
  text = transfer(letters(5:1:-1), word(:3 + zero))
  if (len(text) /= 3 .or. text /= 'dro') error stop 8
  if (size(transfer(word, ['ab'])) /= 3 .or. transfer(word(2:), 0_1) /= iachar('j')) error stop 9
  if (.not. transfer(transfer(zero == 0, 0), .false.)) error stop 10
end program
