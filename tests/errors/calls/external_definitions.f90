! A call with an implicit interface is held against a definition in the same file.
program external_definitions
  real :: a(3)
  call scale_by(a, 3, 2.0)
  call scale_by(a, 3, 2)        ! error: argument 'factor' of 'scale_by' must be real(4), not integer(4)
  call scale_by(a, 3)           ! error: argument 'factor' of 'scale_by' is missing
  call show(a)                  ! error: 'show' needs an explicit interface: its argument 'a' has an assumed shape
  x = precise()                 ! error: 'precise' gives real(8), but is declared here as real(4)
end program

subroutine scale_by(a, n, factor)
  real :: a(n)
  a = a * factor
end subroutine

subroutine show(a)
  real :: a(:)
  print *, a
end subroutine

real(8) function precise()
  precise = 1
end function
