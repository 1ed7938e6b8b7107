! A pointer that enters a loop contiguous may leave it strided, whichever pass builds the loop anew.
module walkers
contains
  subroutine swap_each_step(a, b, n, nsteps)
    integer, target :: a(2*n), b(n)
    integer, pointer :: p(:), q(:), t(:)
    p => a(::2)
    q => b
    do it = 1, nsteps
      do j = 2, n - 1
        q(j) = p(j - 1) + p(j + 1)
      end do
      t => p; p => q; q => t
    end do
  end subroutine

  subroutine behind_a_cutoff(a, b, x, y, n, found)
    integer, target :: a(4, n), b(n)
    integer :: found(3)
    real :: x(n), y(n)
    integer, pointer :: p(:)
    p => b
    do j = 1, n
      if (x(j)**2 + y(j)**2 < 9) p => a(mod(j, 4) + 1, :)
    end do
    found = p(1:3)
  end subroutine

  subroutine from_null(a, x, y, n, found)
    integer, target :: a(4, n)
    integer :: found(3)
    real :: x(n), y(n)
    integer, pointer :: p(:)
    integer, pointer, contiguous :: none(:)
    nullify(none)
    p => none
    do j = 1, n
      if (x(j)**2 + y(j)**2 < 9) p => a(mod(j, 4) + 1, :)
    end do
    found = p(1:3)
  end subroutine

  subroutine while_listing(a, b, x, near, n, found)
    integer, target :: a(4, n), b(n)
    integer :: near(n), found(3)
    real :: x(n)
    integer, pointer :: p(:)
    p => b
    k = 0
    do j = 1, n
      if (x(j) < 3) then
        k = k + 1
        near(k) = p(2)
        p => a(mod(j, 4) + 1, :)
      end if
    end do
    found = p(1:3)
  end subroutine
end module

use walkers
integer, target :: a(4, 99), b(99) = 0, c(12)
integer :: found(3), near(99)
integer, volatile :: n = 99, six = 6
real :: x(99) = 9, y(99) = 0
c = [(i, i = 1, 12)]
call swap_each_step(c, b, six, six/3)
if (any(c /= [1, 2, 10, 4, 20, 6, 28, 8, 14, 10, 11, 12])) error stop 1
a = reshape([(i, i = 1, 396)], shape(a))
x(40) = 1
call behind_a_cutoff(a, b, x, y, n, found)
if (any(found /= [1, 5, 9])) error stop 2
call from_null(a, x, y, n, found)
if (any(found /= [1, 5, 9])) error stop 3
call while_listing(a, b, x, near, n, found)
if (any(found /= [1, 5, 9])) error stop 4
end
