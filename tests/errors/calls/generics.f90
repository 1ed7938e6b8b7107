! A generic reference must match one specific procedure in type, kind and rank.
module norms
  implicit none
  interface norm
    module procedure vector_norm
  end interface
  interface operator(.dot.)
    module procedure dot
  end interface
contains
  real function vector_norm(v)
    real, intent(in) :: v(:)
    vector_norm = norm2(v)
  end function
  real function dot(u, v)
    real, intent(in) :: u(:), v(:)
    dot = sum(u * v)
  end function
end module

program generics
  use norms
  implicit none
  real :: x, v(3), m(3, 3)
  x = norm(v) + norm(v=v)
  x = norm(m)           ! error: no specific function of the generic 'norm' takes the arguments (rank-2 real(4))
  x = norm(dble(v))     ! error: (rank-1 real(8))
  x = norm(w=v)         ! error: no specific function
  call norm(v)          ! error: no specific subroutine
  x = v .dot. x         ! error: '.dot.' is not defined
  call apply(norm)      ! error: 'norm' is a generic name
end program
