! A program's own procedure may have the name of an extension: if it is declared, if it is a subroutine where the
! extension is a function, or if its arguments are not the extension's.
module own
contains
  integer function getpid()
    getpid = -1
  end function
end module

real function rand()
  rand = 7
end function

subroutine time(moment)
  moment = 8
end subroutine

subroutine link(from, to)
  integer :: from, to
  to = from
end subroutine

subroutine apply(second, value)
  value = second()
end subroutine

program own_procedures
  use own
  external :: rand
  real :: stat(2) = 3
  if (getpid() /= -1 .or. rand() /= 7 .or. stat(2) /= 3) error stop 1
  call time(n)
  call link(n, m)
  if (m /= 8) error stop 2
  call apply(rand, x)
  if (x /= 7) error stop 3
end program
