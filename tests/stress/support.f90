! What the cases share. The modulus is PRIME in values.py.
module support
  implicit none
  integer, parameter :: prime = 1009
  type pair
    integer :: x, y
  end type
contains
  subroutine fill(x, n, start)
    integer, intent(in) :: n, start
    integer, intent(out) :: x(n)
    integer :: k
    do k = 1, n
      x(k) = modulo((start + k)*389, prime)
    end do
  end subroutine
  subroutine fill_pairs(t, n, start)
    integer, intent(in) :: n, start
    type(pair), intent(out) :: t(n)
    integer :: k
    do k = 1, n
      t(k)%x = modulo((start + k)*389, prime)
      t(k)%y = modulo((start + n + k)*389, prime)
    end do
  end subroutine
  subroutine update(x, y, n)
    integer, intent(in) :: n, y(n)
    integer, intent(inout) :: x(n)
    integer :: k
    do k = 1, n
      x(k) = modulo(2*x(k) + y(n + 1 - k) + k, prime)
    end do
  end subroutine
end module
