! F2018 12.6.3 and 12.6.4.5: each input item is defined before the next is located, and a null value leaves its item
! as it was.
program input_lists
  implicit none
  type :: sample
    integer(2) :: id
    complex(8) :: z
    logical(1) :: flags(2)
    character(4) :: label
  end type
  character(80) :: line
  integer :: n, i, a(6), m(3, 3), order(3), status
  integer(1) :: small
  integer(8) :: large
  real :: x
  type(sample) :: samples(2)
  character(5) :: word

  a = 0
  line = '3 10 20 30 40'
  read (line, *) n, (a(i), i = 1, n)
  if (any(a /= [10, 20, 30, 0, 0, 0]) .or. i /= 4) error stop 1
  read (line, *) n, a(n:n + 1), a(1)
  if (any(a /= [30, 20, 10, 20, 0, 0])) error stop 2

  m = 0
  line = '1 2 3 4 5 6'
  read (line, *) m(3:1:-2, :)
  if (any(m /= reshape([2, 0, 1, 4, 0, 3, 6, 0, 5], [3, 3]))) error stop 3
  order = [3, 1, 2]
  read (line, *) m(order, 2:3)
  if (any(m(:, 2:) /= reshape([2, 3, 1, 5, 6, 4], [3, 2]))) error stop 4

  n = 7
  x = 1.5
  line = ',,2*9 / 8'
  read (line, *) n, x, a(:3)
  if (n /= 7 .or. x /= 1.5 .or. any(a(:3) /= [9, 9, 10])) error stop 5

  line = '-5 9000000000 "a b"'
  word = '*****'
  read (line, *) small, large, word(2:4)
  if (small /= -5 .or. large /= 9000000000_8 .or. word /= '*a b*') error stop 6

  line = '1 (1,2) T F one 2 (3,4) F T two'
  read (line, *) samples
  if (any(samples%id /= [1, 2]) .or. samples(2)%z /= (3, 4) .or. any(samples%label /= ['one', 'two'])) error stop 7
  if (any(samples%flags(1) .neqv. [.true., .false.])) error stop 8
  line = '8 9'
  read (line, *) samples%id
  if (any(samples%id /= [8, 9]) .or. samples(1)%z /= (1, 2)) error stop 9

  line = '1 2 1234,5'
  read (line, '(i4,f6.1)', blank='zero', decimal='comma') n, x
  if (n /= 1020 .or. x /= 1234.5) error stop 10

  line = '1 2 x'
  read (line, *, iostat=status) (a(i), i = 1, 6)
  if (status <= 0) error stop 11
end program
