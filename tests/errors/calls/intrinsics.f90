! The arguments of an intrinsic must follow its description.
subroutine intrinsics(open_ended, required)
  use iso_c_binding
  implicit none
  real :: x, v(3), w(4), m(3, 4), open_ended(2, *), required
  real, allocatable :: a(:), b(:, :)
  integer :: i, n(2)
  integer, allocatable :: sizes(:)
  logical :: l
  character(4) :: s
  type(c_ptr) :: address
  x = sqrt(4)                   ! error: argument 'x' of 'sqrt' must be real or complex, not integer(4)
  x = sqrt()                    ! error: argument 'x' of 'sqrt' is missing
  x = sqrt(x, x)                ! error: too many arguments: 'sqrt' takes 1
  x = sqrt(y=x)                 ! error: 'sqrt' has no argument 'y'
  x = dsqrt(x)                  ! error: the argument of 'dsqrt' must be real(8), not real(4)
  x = max(x)                    ! error: argument 'a2' of 'max' is missing
  x = max(x, x, i)              ! error: argument 'a3' of 'max' must be real(4) like the first
  x = atan2(x, 1d0)             ! error: like the first
  v = min(v, w)                 ! error: extents 3 and 4
  x = real(i, i)                ! error: argument 'kind' of 'real' must be a constant
  x = real(i, 3)                ! error: kind 3
  i = iand(z'1', z'2')          ! error: cannot all be BOZ
  i = ichar(s)                  ! error: must be a single character
  s = merge('ab', 'c', l)       ! error: must have length 2
  s = repeat('a', -1)           ! error: cannot be negative
  x = sum(x)                    ! error: must be an array, not a scalar
  v = sum(m, 3)                 ! error: argument 'dim' of 'sum' must be from 1 to 2, not 3
  v = sum(m, 1)                 ! error: extents 3 and 4
  x = sum(v, w > 0)             ! error: an array and its mask
  i = count(v)                  ! error: must be logical
  i = findloc(v, 'a', 1)        ! error: cannot be character
  x = dot_product(v, w)         ! error: inner extents
  v = matmul(m, v)              ! error: inner extents of the arguments of 'matmul' differ: 4 and 3
  x = matmul(v, v)              ! error: not ranks 1 and 1
  v = transpose(v)              ! error: must be a rank-2 array
  m = reshape(v, [3, 4])        ! error: needs 12 elements, but has 3
  m = reshape(m, sizes)         ! error: must have a constant size
  m = reshape(m, [3, 4], order=[1, 1])   ! error: must be a permutation
  m = cshift(m, n)              ! error: extents 4 and 2
  v = cshift(v, n)              ! error: must be a scalar
  i = size(open_ended)          ! error: last extent is unknown
  i = size(open_ended, 1)
  l = allocated(v)              ! error: must be allocatable
  l = associated(a)             ! error: must be a pointer
  l = present(required)         ! error: must be an optional dummy
  address = c_loc(v)            ! error: TARGET or POINTER
  call move_alloc(a, b)         ! error: must have the rank of 'from'
  call random_number(1.0)       ! error: must be a variable
  call random_seed(size=i, put=n)   ! error: at most one argument
  call random_seed(put=[1_2, 2_2])  ! error: must be a default integer
  i = this_image()              ! error: not supported: coarrays on several images
  call co_sum(x)                ! error: not supported: coarrays on several images
end subroutine
