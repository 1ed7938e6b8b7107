! An internal procedure sees the dynamic types of its host's variables, also when it is called through its address.
module m
  implicit none
  type base
    integer :: i = 1
  end type
  type, extends(base) :: child
    integer :: j = 2
  end type
contains
  integer function host(scalar, shaped, sized)
    class(base), intent(in) :: scalar, shaped(:), sized(2)
    class(*), allocatable :: local
    local = 'abc'
    host = inner() + apply(inner)
  contains
    integer function inner()
      inner = count([same_type_as(scalar, child()), same_type_as(shaped, child()), same_type_as(sized(2), child())])
      inner = inner + shaped(2)%i + sized(2)%i + storage_size(local)
    end function
  end function
  integer function apply(f)
    integer, external :: f
    apply = f()
  end function
end module
program main
  use m
  implicit none
  type(child) :: c(3) = [child(10), child(20), child(30)]
  if (host(c(1), c(::2), c(2:)) /= 2 * (3 + 30 + 30 + 24)) error stop 1
  if (host(c(1)%base, c%base, c(::2)) /= 2 * (1 + 20 + 30 + 24)) error stop 2
end program
