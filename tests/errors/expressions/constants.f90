! A constant expression must have a value that its type can hold.
program constants
  implicit none
  integer :: i, n
  integer, parameter :: table(3) = [1, 2, 3]
  character(*), parameter :: text = 'abc'
  integer, parameter :: a = huge(1) + 1          ! error: overflows integer(4)
  integer, parameter :: b = 2**31                ! error: overflows integer(4)
  integer, parameter :: c = 1 / 0                ! error: division by zero
  integer, parameter :: d = mod(1, 0)            ! error: division by zero
  integer, parameter :: e = table(4)             ! error: subscript 4 is outside the bounds 1:3
  integer, parameter :: f = n + 1                ! error: 'n' is a variable
  integer, parameter :: g = int(1e20)            ! error: overflows integer(4)
  integer, parameter :: h = ishft(1, 33)         ! error: outside its domain
  integer, parameter :: j = sum([huge(1), 1])    ! error: overflows integer(4)
  integer, parameter :: k(3) = [(6 / i, i = -1, 1)]   ! error: division by zero
  integer, parameter :: l = abs(-huge(1) - 1)    ! error: overflows integer(4)
  integer(1), parameter :: m = 200               ! error: overflows integer(1)
  character(2), parameter :: s = text(3:4)       ! error: position 4 is outside the bounds 1:3
  real, parameter :: x = sqrt(-1.0)              ! error: outside its domain
  real, parameter :: y = huge(1.0) * 2           ! error: overflows real(4)
  real, parameter :: z = 1.0 / 0.0               ! error: division by zero
  integer, parameter :: many = sum([(0, i = 1, 20000000)])   ! error: this constant is too large
  integer, parameter :: wide = sum(spread(0, 1, huge(1)))    ! error: this constant is too large
  character, parameter :: long = repeat('ab', huge(1_8))     ! error: this constant is too large
  n = 65536 * 65536                              ! error: overflows integer(4)
end program
