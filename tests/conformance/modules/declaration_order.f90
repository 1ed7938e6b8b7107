! F2018 8.5, 10.1.11: attributes may be spread over statements, and a specification may use dummies that are typed
! later, functions that are defined later, and names that are imported inside the function that it prefixes.
module precision
  integer, parameter :: wide = kind(1d0)
end module

module ordered
  implicit none
  real, parameter :: small = epsilon(small)
  integer, parameter :: primes(0:*) = [2, 3, 5], filled(2, 2) = 4
  character(*), parameter :: greeting = 'hello', words(2) = ['ab', 'cd']
  enum, bind(c)
    enumerator :: red, green = 4, blue
  end enum
contains
  function repeated(n) result(values)
    integer, intent(in) :: n
    integer :: values(twice(n))
    values = n
  end function

  pure integer function twice(n)
    integer, intent(in) :: n
    twice = 2 * n
  end function

  real(wide) function third()
    use precision
    third = 1.0_wide / 3
  end function

  character(len(text) + 1) function shouted(text)
    character(*), intent(in) :: text
    shouted = text // '!'
  end function

  integer function applied(f, n)
    integer :: f, n
    applied = f(n)
  end function
end module

subroutine spread_out(a, n, total)
  dimension a(n)
  integer a, total
  intent(in) :: a, n
  parameter (scale = 2.5)
  intent(out) total
  total = int(sum(a) * scale)
end subroutine

program declaration_order
  use ordered
  implicit integer (t), character(3) (w)
  if (small /= epsilon(1.0)) error stop 1
  if (lbound(primes, 1) /= 0 .or. primes(2) /= 5 .or. sum(filled) /= 16) error stop 2
  if (len(greeting) /= 5 .or. words(2) /= 'cd') error stop 3
  if (red /= 0 .or. blue /= 5) error stop 4
  if (size(repeated(3)) /= 6) error stop 5
  if (third() /= 1d0 / 3) error stop 6
  if (shouted('hi') /= 'hi!' .or. len(shouted('abc')) /= 4) error stop 7
  if (applied(twice, 21) /= 42) error stop 8
  call spread_out([1, 3], 2, total)
  if (total /= 10) error stop 9
  word = 'truncated'
  if (word /= 'tru') error stop 10
end program
