! flags: -std=f2018
real*8 function old() ! error: a size in bytes is not part of Fortran 2018, which -std= asks for
  implicit integer*2 (k) ! error: a size in bytes
  double complex :: z ! error: DOUBLE COMPLEX
  character*3 :: word
  integer n /1/ ! error: an initial value between slashes
  real :: cost$ ! error: '$' in a name
  pointer (address, pointee) ! error: a Cray pointer
  old = 1q0 ! error: the exponent letter Q
  i = 4habcd ! error: a Hollerith constant
  if (n > 0) pause ! error: PAUSE
  call system('true') ! warning: 'system' is an external procedure
  i = 2 * -n ! error: a sign straight after an operator
  i = .true. ! error: assignment between integers and logicals
  if (n) 1, 1, 1 ! error: an arithmetic IF
1 old = dfloat(n) ! warning: 'dfloat' is an external procedure
end function
