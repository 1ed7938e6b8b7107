! An entry runs without the dummies of the others, whatever their kind, also where an internal procedure uses them.
module kinds
  type point
    integer :: i
  end type
end module
subroutine first(x, n, optional, options, names, f, list, one, many, anything, text, any_rank)
  use kinds
  real :: x(:), work(n), any_rank(..)
  real, optional :: optional, options(n)
  character(*) :: names(n)
  external :: f
  real, allocatable :: list(:)
  class(point) :: one, many(:)
  class(*), allocatable :: anything
  character(:), allocatable :: text
  call f(x, work)
  if (present(optional)) print *, names, allocated(list), one%i, many%i, text, rank(any_rank), shape(any_rank)
  call inner
entry other(k)
  k = merge(3, 4, present(optional) .or. present(options))
contains
  subroutine inner
    print *, x, options, names, one%i, many%i, text, allocated(anything), same_type_as(one, many)
    call f
  end subroutine
end subroutine
program main
  call other(k)
  if (k /= 4) error stop 1
end program
