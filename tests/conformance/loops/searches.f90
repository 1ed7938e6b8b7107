! MAXLOC, MINLOC, FINDLOC, ANY and ALL find an element wherever it lies in a long array. Of equal elements they find
! the first, or with BACK the last, and a NaN is the extreme only if there is nothing else.
module search_checks
  implicit none
contains
  subroutine check(a, first, last)
    real, intent(in) :: a(:)
    integer, intent(in) :: first, last
    real :: best
    integer :: i, place
    if (maxloc(a, 1) /= first .or. maxloc(a, 1, back=.true.) /= last) error stop 1
    if (minloc(-a, 1) /= first .or. minloc(-a, 1, mask=a > 3, back=.true.) /= last) error stop 2
    if (findloc(a, 9.0, 1) /= first .or. findloc(a, 9.0, 1, back=.true.) /= last) error stop 3
    if (.not. any(a == 9) .or. all(a /= 9) .or. any(a > 9) .or. .not. all(a /= 10)) error stop 4
    if (findloc(a, 10.0, 1) /= 0 .or. maxloc(a, 1, mask=a > 9) /= 0) error stop 5
    best = -1
    place = 0
    do i = 1, size(a)
      if (a(i) > best) then
        best = a(i)
        place = i
      end if
    end do
    if (place /= first .or. best /= 9) error stop 6
  end subroutine

  subroutine check_matrix(a, row, column)
    real, intent(in) :: a(:,:)
    integer, intent(in) :: row, column
    if (any(maxloc(a) /= [row, column]) .or. any(findloc(a, 9.0) /= [row, column]) .or. all(a < 9)) error stop 7
  end subroutine
end module

program searches
  use search_checks
  use ieee_arithmetic, only: ieee_value, ieee_quiet_nan
  implicit none
  integer, parameter :: extents(*) = [1, 2, 31, 32, 33, 65, 255, 256, 257, 600]
  real, allocatable :: a(:)
  real :: nan
  integer :: k, n, i, place
  nan = ieee_value(nan, ieee_quiet_nan)
  do k = 1, size(extents)
    n = extents(k)
    do place = 1, n
      a = [(real(mod(i/20, 8)), i = 1, n)]
      a(place) = 9
      call check_matrix(reshape([0*a, a, a], [n, 3]), place, 2)
      a(min(place + 40, n)) = 9
      call check(a, place, min(place + 40, n))
      a(:place - 1) = nan
      call check(a, place, min(place + 40, n))
    end do
    a = nan
    if (maxloc(a, 1) /= 1 .or. maxloc(a(:0), 1) /= 0 .or. any(a(:0) /= 0)) error stop 8
  end do
end program
