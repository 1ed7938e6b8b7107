! Locals, results, saved variables and components get the values that the options ask for; defaults still win.
! flags: -finit-integer=-7 -finit-real=-inf -finit-logical=true -finit-character=65 -finit-derived
program main
  type pair
    integer :: k(2), given = 1
    real(8) :: x
  end type
  call inspect(3)
  if (unset() /= -7) error stop 5
contains
  subroutine inspect(n)
    integer(2) :: k, automatic(n, 2)
    complex(10) :: z
    real, save :: kept(4)
    logical :: flag
    character(n) :: text
    type(pair) :: p
    if (k /= -7 .or. any(automatic /= -7)) error stop 1
    if (.not. (z%re < -huge(z%re) .and. z%im < -huge(z%im) .and. all(kept < -huge(kept)))) error stop 2
    if (.not. flag .or. text /= 'AAA') error stop 3
    if (any(p%k /= -7) .or. p%given /= 1 .or. .not. p%x < -huge(p%x)) error stop 4
  end subroutine
  integer function unset()
  end function
end program
