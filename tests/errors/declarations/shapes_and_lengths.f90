! Each form of bounds and of length belongs to certain entities only.
module shapes
  implicit none
  integer :: count = 3
  real :: table(count) ! error: its bounds and length must be constant
contains
  subroutine local_arrays(n, optional_n, a, b)
    integer, intent(in) :: n
    integer, intent(in), optional :: optional_n
    real :: a(*, 2) ! error: only the last upper bound can be '*'
    real :: b(:, 2) ! error: either every dimension has an upper bound
    integer :: unset
    real :: c(:) ! error: must be allocatable, a pointer or a dummy argument
    real :: d(*) ! error: so it must be a dummy argument
    real, allocatable :: e(3) ! error: each of its dimensions must be ':'
    real, save :: f(n) ! error: its bounds and length must be constant
    real :: g(unset) ! error: cannot use 'unset', which has no value on entry
    real :: h(optional_n) ! error: which is OPTIONAL
    real :: i(1.5) ! error: an array bound must be integer
    real, contiguous :: j(3) ! error: is CONTIGUOUS
    character(len=:) :: k ! error: has a deferred length
    character(len=*) :: l ! error: has an assumed length
    real :: m(2_8**40, 2_8**40) ! error: 'm' is too large
  end subroutine
end module
