! The whole right-hand side is evaluated before anything is stored (F2018 10.2.1.3), however the two sides overlap: at
! different strides, as a whole and its parts, or as substrings of different lengths.
module statements
  implicit none
contains
  subroutine double_where_large(p, q)
    real, pointer, intent(in) :: p(:), q(:)
    where (q > 30) p = 2 * q + p
  end subroutine

  subroutine widen(z, part)
    complex, pointer, intent(in) :: z(:)
    real, pointer, intent(in) :: part(:)
    z = cmplx(part + 1, 2 * part)
  end subroutine

  subroutine narrow(part, z)
    real, pointer, intent(in) :: part(:)
    complex, pointer, intent(in) :: z(:)
    part = real(z) + 3 * aimag(z)
  end subroutine

  subroutine copy_strings(p, q)
    character(:), pointer, intent(in) :: p(:), q(:)
    p = q
  end subroutine
end module

program pointers_of_unlike_shapes
  use statements
  implicit none
  integer, parameter :: length = 300, middle = 150, steps(*) = [-3, -2, -1, 1, 2, 3]
  real :: numbers(length)
  character(6) :: words(length)
  integer :: n, first, second, shift, i

  numbers = [(mod(i * 37, 61), i = 1, length)]
  write (words, '(i6)') [(100000 + i * 2711, i = 1, length)]
  do n = 0, 40, 20
    do first = 1, size(steps)
      do second = 1, size(steps)
        do shift = -3, 3
          call check_reals(n, steps(first), middle + shift, steps(second))
          call check_parts(n, steps(first), middle + shift, steps(second))
          call check_substrings(n, steps(first), middle + shift, steps(second))
        end do
      end do
    end do
  end do

contains

  ! Each check has n elements from the middle by `step`, and n from `start` by `other_step`.
  subroutine check_reals(n, step, start, other_step)
    integer, intent(in) :: n, step, start, other_step
    real, target :: a(length)
    real :: expected(length)
    integer :: i
    a = numbers
    expected = numbers
    do i = 0, n - 1
      associate (p => expected(middle + i * step), q => numbers(start + i * other_step))
        if (q > 30) p = 2 * q + p
      end associate
    end do
    call double_where_large(a(middle:middle + (n - 1) * step:step), a(start:start + (n - 1) * other_step:other_step))
    if (any(a /= expected)) error stop 1
  end subroutine

  subroutine check_parts(n, step, start, other_step)
    integer, intent(in) :: n, step, start, other_step
    complex, target :: z(length)
    complex :: expected(length)
    complex, pointer :: whole(:)
    real, pointer :: part(:)
    integer :: i
    z = cmplx(numbers, -numbers)
    whole => z(middle:middle + (n - 1) * step:step)
    part => z(start:start + (n - 1) * other_step:other_step)%im
    expected = z
    do i = 1, n
      expected(middle + (i - 1) * step) = cmplx(part(i) + 1, 2 * part(i))
    end do
    call widen(whole, part)
    if (any(z /= expected)) error stop 2
    do i = 1, n
      expected(start + (i - 1) * other_step)%im = real(whole(i)) + 3 * aimag(whole(i))
    end do
    call narrow(part, whole)
    if (any(z /= expected)) error stop 3
  end subroutine

  subroutine check_substrings(n, step, start, other_step)
    integer, intent(in) :: n, step, start, other_step
    character(6), target :: text(length)
    character(6) :: expected(length)
    character(:), pointer :: p(:), q(:)
    integer :: i, last
    do last = 1, 6
      text = words
      expected = words
      do i = 0, n - 1
        expected(middle + i * step)(3:5) = words(start + i * other_step)(2:last)
      end do
      p => text(middle:middle + (n - 1) * step:step)(3:5)
      q => text(start:start + (n - 1) * other_step:other_step)(2:last)
      call copy_strings(p, q)
      if (any(text /= expected)) error stop 4
    end do
  end subroutine
end program
