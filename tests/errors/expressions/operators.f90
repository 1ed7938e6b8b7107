! Operands must have types that suit the operator, and shapes that conform.
program operators
  implicit none
  type point
    real :: x
  end type
  type(point) :: p
  integer :: i, a(3), b(4), m(3, 3)
  logical :: l
  complex :: z
  character(3) :: s
  i = i + l             ! error: '+' is not defined for integer(4) and logical(4)
  l = l == .true.       ! error: logical values are compared with '.eqv.'
  l = z < z             ! error: '<' is not defined for complex(4) and complex(4)
  l = .not. i           ! error: '.not.' is not defined for integer(4)
  l = s == 1            ! error: '==' is not defined for character and integer(4)
  s = s // i            ! error: '//' is not defined
  p = -p                ! error: '-' is not defined for type(point)
  i = i .cross. i       ! error: '.cross.' is not defined
  a = a + b             ! error: shapes differ in the operands of '+': extents 3 and 4 in dimension 1
  a = a * m             ! error: ranks differ in the operands of '*': 1 and 2
  a = a(2:) - b(::2) + m(:, 1)   ! error: extents 2 and 3
  i = s                 ! error: cannot convert character to integer(4)
  l = 1                 ! warning: converting integer(4) to logical(4)
  i = null()            ! error: NULL() has no value
end program
