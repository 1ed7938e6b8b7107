! F2018 15.5.2.4: a dummy with no intent may stand for a constant, as long as nothing defines it. That holds too where a
! section of it is copied for an explicit-shape dummy; and what a callee does define comes back.
! gfortran 16 copies back into the constant, and crashes.
module relays
  implicit none
  type triple
    integer(2) :: parts(3)
  end type
contains
  integer function total(n, x)
    integer :: n, x(n)
    total = sum(x)
  end function

  integer function odd_total(x)
    integer :: x(:)
    odd_total = total((size(x) + 1) / 2, x(::2))
  end function

  integer function corner_total(x)
    integer :: x(3, 2)
    associate (corners => x(3:1:-2, :))
      corner_total = total(4, corners)
    end associate
  end function

  integer function pointed_total(x)
    integer, intent(in), target :: x(:)
    integer, pointer :: p(:)
    p => x(::2)
    pointed_total = total(size(p), p)
  end function

  subroutine set(x, place)
    integer :: x(*), place
    x(place) = -1
  end subroutine

  subroutine set_in_corners(x, place)
    integer :: x(:, :, :), place
    call set(x(::2, 3:1:-2, ::2), place)
    call set_if_any(x(1:0:2, 1, 1))
  end subroutine

  subroutine set_if_any(x)
    integer, contiguous :: x(:)
    x = -2
  end subroutine

  subroutine negate(z, t)
    real(8) :: z(2)
    type(triple) :: t(2)
    z(2) = -z(2)
    t(2)%parts(3) = -t(2)%parts(3)
  end subroutine

  subroutine negate_last(z, t)
    real(8) :: z(:)
    type(triple) :: t(:)
    call negate(z(::2), t(::2))
  end subroutine
end module

program constant_passed_on
  use relays
  implicit none
  integer, parameter :: numbers(6) = [1, 2, 3, 4, 5, 6]
  integer :: cube(3, 3, 3), corners(8), place
  real(8) :: z(3)
  type(triple) :: t(3)
  if (odd_total(numbers) /= 9 .or. odd_total([7, 8, 9]) /= 16 .or. odd_total(numbers(6:1:-1)) /= 12) error stop 1
  if (corner_total(numbers) /= 14 .or. pointed_total(numbers) /= 9) error stop 2
  do place = 1, 8
    cube = 0
    call set_in_corners(cube, place)
    corners = reshape(cube(::2, 3:1:-2, ::2), [8])
    if (corners(place) /= -1 .or. count(cube /= 0) /= 1) error stop 3
  end do
  z = 0
  t = triple([1_2, 2_2, 3_2])
  call negate_last(z, t)
  if (any(sign(1d0, z) /= [1, 1, -1]) .or. any(t%parts(3) /= [3, 3, -3])) error stop 4
end program
