! A procedure that is passed must match the dummy's interface, and one called where purity is asked must be pure.
module integration
  implicit none
  abstract interface
    pure real function integrand(x)
      real, intent(in) :: x
    end function
  end interface
contains
  subroutine integrate(f)
    procedure(integrand) :: f
  end subroutine
  real function noisy(x)
    real, intent(in) :: x
    noisy = x
  end function
  pure real function binary(x, y)
    real, intent(in) :: x, y
    binary = x + y
  end function
  pure integer function whole(x)
    real, intent(in) :: x
    whole = int(x)
  end function
  elemental real function each(x)
    real, intent(in) :: x
    each = x
  end function
  pure subroutine quiet(x)
    real, intent(out) :: x
    x = noisy(1.0)              ! error: 'noisy' is not pure, so it cannot be called in a pure procedure
    x = size(spread(1, 1, int(noisy(x))))   ! error: 'noisy' is not pure
    call random_number(x)       ! error: 'random_number' is not pure
  end subroutine
end module

program procedures
  use integration
  implicit none
  intrinsic :: sqrt, sum
  real :: a(3)
  integer :: i
  call integrate(sqrt)
  call integrate(sum)           ! error: the intrinsic 'sum' can only be called
  call integrate(1.0)           ! error: 'f' must be given a procedure, not real(4)
  call integrate(noisy)         ! error: it is not pure
  call integrate(binary)        ! error: it takes 2 arguments, not 1
  call integrate(whole)         ! error: the type of its result differs
  call integrate(each)          ! error: the elemental procedure 'each' can only be called
  forall (i = 1:3) a(i) = noisy(1.0)   ! error: 'noisy' is not pure
end program
