! A loop that tests each element may read only what it reaches, and sees what earlier trips have stored.
module early_tests
  use iso_c_binding
  implicit none
contains
  subroutine spread_pairs(x, y, n, hits)
    integer :: n, hits, j
    real(8), target :: x(n)
    real(8) :: y(n)
    complex(8), pointer :: pair
    do j = 1, n - 1
      call c_f_pointer(c_loc(x(j)), pair)
      if (pair%re * y(j) < 1) then
        pair%im = 0.5d0
        hits = hits + 1
      end if
    end do
  end subroutine

  subroutine look_ahead(rest, y, hits, is_wanted)
    real(8) :: rest(*), y, hits
    logical :: is_wanted
    if (is_wanted) then
      if (rest(100000000) * y < 1) hits = hits + 1
    end if
  end subroutine

  subroutine look_from_each(x, y, hits, is_wanted)
    real(8), contiguous :: x(:)
    real(8) :: y(:), hits(1)
    logical :: is_wanted(:)
    integer :: j
    do j = 1, size(x)
      call look_ahead(x(j), y(j), hits(1), is_wanted(j))
    end do
  end subroutine
end module

program tests_that_run_early
  use early_tests
  implicit none
  procedure(look_from_each), pointer, volatile :: look
  real(8), target :: x(200)
  real(8) :: y(200), found(1)
  integer :: hits

  x = 5
  x(1) = 0
  y = 1
  hits = 0
  call spread_pairs(x, y, size(x), hits)
  if (hits /= 199) error stop 1

  found = 0
  look => look_from_each
  call look(x, y, found, y < 0)
  if (found(1) /= 0) error stop 2
end program
