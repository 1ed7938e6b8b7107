! F2018 16.9.126 to 16.9.135: MAXVAL, MINVAL, MAXLOC and MINLOC consider only the elements where the mask is true, and
! BACK takes the last of equal extremes. NaNs are ignored; if there is nothing else, the value is a NaN and the location
! the first. Every triple of special values is tried under every mask, alone and spread through a vector long enough to
! be searched in strips. With MASK and BACK, gfortran 16 gives locations where the mask is false.
program every_mix_of_special_values
  use ieee_arithmetic
  implicit none
  real, parameter :: nan = transfer(int(z'7fc00000'), 0.0), infinity = transfer(int(z'7f800000'), 0.0)
  real, parameter :: specials(0:6) = [nan, -infinity, -huge(0.0), -0.0, 0.0, huge(0.0), infinity]
  integer, parameter :: places(3) = [2, 259, 299]
  real :: triple(3), long(300)
  logical :: chosen(3), long_mask(300)
  integer :: values, bits, filler

  do values = 0, 7**3 - 1
    triple = specials(mod(values/[1, 7, 49], 7))
    do bits = 0, 7
      chosen = btest(bits, [0, 1, 2])
      call try(triple, chosen)
      do filler = 0, 1
        long = merge(nan, triple(1), filler == 0)
        long_mask = chosen(1)
        long(places) = triple
        long_mask(places) = chosen
        call try(long, long_mask)
      end do
    end do
  end do

  if (any(maxloc([nan, nan], back=.true.) /= 1)) error stop 20
  if (minloc([nan, infinity, infinity, nan], 1, back=.true.) /= 3) error stop 21
  if (maxloc([1.0, nan, nan], 1, [.false., .true., .true.], back=.true.) /= 2) error stop 22
  if (maxval([nan, -infinity]) /= -infinity .or. .not. ieee_is_nan(minval([nan]))) error stop 23
contains
  ! The place of the largest, by the definition.
  integer function expected(a, mask, back) result(place)
    real, intent(in) :: a(:)
    logical, intent(in) :: mask(:), back
    integer :: i
    place = 0
    do i = 1, size(a)
      if (.not. mask(i)) cycle
      if (place == 0) then
        place = i
      else if (.not. ieee_is_nan(a(i))) then
        if (ieee_is_nan(a(place)) .or. a(i) > a(place) .or. (back .and. a(i) == a(place))) place = i
      end if
    end do
  end function

  logical function are_all(found, wanted)
    real, intent(in) :: found(:), wanted
    are_all = all(found == wanted .or. (ieee_is_nan(found) .and. ieee_is_nan(wanted)))
  end function

  subroutine try(a, mask)
    real, intent(in) :: a(:)
    logical, intent(in) :: mask(:)
    real :: b(size(a)), rows(2, size(a)), columns(size(a), 2), largest
    logical :: row_mask(2, size(a)), column_mask(size(a), 2), back
    integer :: first, last, place, direction
    b = -a
    rows = spread(a, 1, 2)
    columns = spread(b, 2, 2)
    row_mask = spread(mask, 1, 2)
    column_mask = spread(mask, 2, 2)
    first = expected(a, mask, .false.)
    last = expected(a, mask, .true.)
    largest = -huge(0.0)
    if (first > 0) largest = a(first)

    if (any([maxloc(a, mask), minloc(b, 1, mask), maxloc(rows, 2, row_mask)] /= first)) error stop 1
    if (any([maxloc(a, 1, mask, back=.true.), minloc(b, mask, back=.true.)] /= last)) error stop 2
    do direction = 1, 2
      back = direction == 2
      place = merge(last, first, back)
      if (any([maxloc(a, mask, back=back), minloc(columns, 1, column_mask, back=back)] /= place)) error stop 3
    end do
    if (any(minloc(columns, column_mask) /= [first, min(first, 1)])) error stop 4
    if (.not. are_all([maxval(a, mask), -minval(b, mask), maxval(rows, row_mask)], largest)) error stop 5
    if (.not. are_all([maxval(rows, 2, row_mask), -minval(columns, 1, column_mask)], largest)) error stop 6
    if (.not. all(mask)) return

    if (any([maxloc(a), minloc(b, 1), maxloc(rows, 2), minloc(columns, 1)] /= first)) error stop 7
    if (any([maxloc(a, back=.true.), minloc(b, back=.true.), maxloc(rows, 2, back=.true.)] /= last)) error stop 8
    if (any(maxloc(rows) /= [1, first])) error stop 9
    if (.not. are_all([maxval(a), -minval(b), maxval(rows)], largest)) error stop 10
    if (.not. are_all([maxval(rows, 2), -minval(columns, 1)], largest)) error stop 11
  end subroutine
end program
