! Kinds 10 and 16 keep every digit through each form of input and output, and the system's procedures take them.
program input_and_output
  use iso_fortran_env, only: real128, real_kinds, integer_kinds
  use iso_c_binding, only: c_long_double, c_long_double_complex, c_sizeof
  implicit none
  real(c_long_double) :: e(3), e0(3) = [1, 2, 4] / 3e2000_10
  real(real128) :: q(3), q0(3) = [1, 2, 4] / 3e2000_16
  complex(c_long_double_complex) :: ze, ze0 = (0.1_10, -0.7_10)
  complex(16) :: zq, zq0 = (0.1_16, -0.7_16)
  integer(16) :: i, i0 = -huge(i), unit, status, count
  logical(16) :: l
  character(800) :: text
  namelist /group/ e, q, ze, zq, i, l
  if (any(real_kinds /= [4, 8, 10, 16]) .or. maxval(integer_kinds) /= 16 .or. c_sizeof(ze) /= 32) error stop 1

  write (text, '(f37.34, 1x, f21.18, 1x, i0, 1x, l1)') 2 / 3.0_16, 2 / 3.0_10, i0, i0 < 0
  if (text /= ' 0.6666666666666666666666666666666666  0.666666666666666667 -170141183460469231731687303715884105727 T') &
    error stop 2
  write (text, *) e0, q0(1) * 1, q0(2:), ze0, zq0, i0, .true._16
  call forget
  read (text, *) e(1), e(2:), q, ze, zq, i, l
  call check(3)
  write (text, group)
  call forget
  read (text, group)
  call check(4)
  open (newunit=unit, status='scratch', form='unformatted')
  write (unit) e0(1), e0(2:), q0(3:1:-1), ze0, zq0, i0, l
  rewind (unit)
  call forget
  read (unit) e, q(3:1:-1), ze, zq, i, l
  call check(5)
  status = huge(status)
  read (unit, iostat=status) e
  inquire (iolength=count) e(1), ze
  if (status /= -1 .or. count /= 48) error stop 6

  call random_number(e)
  call random_number(q(::2))
  call random_number(q(2))
  if (any(e < 0 .or. e >= 1 .or. q < 0 .or. q >= 1) .or. all(e == real(e, 8)) .or. all(q == real(q, 10))) error stop 7
  call system_clock(count, e(1))
  call system_clock(count_rate=q(1))
  call cpu_time(e(2))
  if (count <= 0 .or. count > huge(1_8) .or. e(1) < 1000 .or. e(1) /= q(1) .or. .not. e(2) >= 0) error stop 8
contains
  subroutine forget
    e = 0; q = 0; ze = 0; zq = 0; i = 0; l = .false.
  end subroutine

  subroutine check(code)
    integer, intent(in) :: code
    if (any(e /= e0) .or. any(q /= q0) .or. ze /= ze0 .or. zq /= zq0 .or. i /= i0 .or. .not. l) error stop code
  end subroutine
end program
