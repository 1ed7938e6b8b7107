! With this option a mismatch is only a warning, but a call that needs an interface stays an error.
! flags: -fallow-argument-mismatch
program allowed_mismatch
  integer :: words(2)
  call clear(words)             ! warning: does not match the definition of 'clear'
  call perhaps(1)               ! error: its argument 'n' is optional
end program

subroutine clear(a)
  real :: a(2)
  a = 0
end subroutine

subroutine perhaps(n)
  integer, optional :: n
end subroutine
