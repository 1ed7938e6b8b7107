! F2018 15.6.2.2: a result's bounds and length are evaluated with the dummies standing for the actual arguments, and
! each actual argument is evaluated once.
module sized_results
  implicit none
  integer :: calls = 0, margin = 1
contains
  integer function counted(n)
    integer, intent(in) :: n
    calls = calls + 1
    counted = n
  end function
  function ramp(n) result(r)
    integer, intent(in) :: n
    integer :: r(0:n - 1), i
    do i = 0, n - 1
      r(i) = i
    end do
  end function
  function padded(x) result(r)
    integer, intent(in) :: x(-1:)
    integer :: r(ubound(x, 1) + 2 + margin)
    r = 0
    r(:size(x)) = x
  end function
  function like_work(n) result(r)
    integer, value :: n
    integer :: work(n, 2), r(size(work))
    work = n
    r = reshape(work, [2*n])
  end function
  recursive function countdown(n) result(r)
    integer, intent(in) :: n
    integer :: r(n)
    if (n == 0) return
    r(1) = n
    r(2:) = countdown(n - 1)
  end function
  function doubled(s)
    character(*), intent(in) :: s
    character(2*len(s)) :: doubled
    doubled = s//s
  end function
  function letters(n)
    integer, intent(in) :: n
    character(n) :: letters(n)
    letters = repeat('x', n)
  end function
  elemental function framed(s)
    character(*), intent(in) :: s
    character(len(s) + 2) :: framed
    framed = '<'//s//'>'
  end function
  complex(8) function rotated(z)
    complex(8), intent(in) :: z
    rotated = z*(0, 1)
  end function
  logical(1) function is_odd(n)
    integer, intent(in) :: n
    is_odd = mod(n, 2) == 1
  end function
end module

program results_follow_their_specification
  use sized_results
  implicit none
  integer :: width
  character(2) :: words(2) = ['ab', 'cd']
  if (any(ramp(counted(3)) /= [0, 1, 2]) .or. calls /= 1) error stop 1
  if (size(ramp(-4)) /= 0) error stop 2
  if (any(padded([5, 6]) /= [5, 6, 0])) error stop 3
  if (any(like_work(2) /= [2, 2, 2, 2])) error stop 4
  if (any(countdown(4) /= [4, 3, 2, 1])) error stop 5
  if (doubled(doubled('ab')) /= 'abababab' .or. len(doubled('')) /= 0) error stop 6
  if (len(letters(3)) /= 3 .or. any(letters(2) /= 'xx')) error stop 7
  if (any(framed(words) /= ['<ab>', '<cd>']) .or. len(framed(words)) /= 4) error stop 8
  if (rotated((1d0, 2d0)) /= (-2d0, 1d0)) error stop 9
  if (.not. is_odd(3) .or. is_odd(4)) error stop 10
  width = 3
  if (stars() /= '***' .or. len(stars()) /= 3) error stop 11
contains
  function stars()
    character(width) :: stars
    stars = repeat('*', 10)
  end function
end program
