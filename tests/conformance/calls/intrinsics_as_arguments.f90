! The specific name of an intrinsic function may be an actual argument or the target of a procedure pointer.
program intrinsics_as_arguments
  implicit none
  intrinsic :: sqrt, dabs, mod, index
  procedure(real), pointer :: f
  if (apply(sqrt, 9.0) /= 3) error stop 1
  if (apply_double(dabs) /= 2) error stop 2
  if (apply_binary(mod) /= 3) error stop 3
  if (apply_to_text(index) /= 3) error stop 4
  f => sqrt
  if (f(16.0) /= 4) error stop 5
contains
  real function apply(g, x)
    real, external :: g
    real, intent(in) :: x
    apply = g(x)
  end function
  real(8) function apply_double(g)
    real(8), external :: g
    apply_double = g(-2d0)
  end function
  integer function apply_binary(g)
    integer, external :: g
    apply_binary = g(7, 4)
  end function
  integer function apply_to_text(g)
    integer, external :: g
    apply_to_text = g('banana', 'na')
  end function
end program
