! A FORALL evaluates its assignment only for the active index values (F2018 10.2.4.3.2). With none, its subscripts may be
! anything, and an assumed-size array has no last bound that would keep an early read inside it.
program elements_never_referenced
  implicit none
  integer, volatile :: nowhere = 200000000, none = 0, ten = 10
  real :: a(10, 10)
  logical :: wanted(10, 10)

  a = 1
  call subtract_column(a, (ten), (none), (nowhere))
  if (any(a /= 1)) error stop 1
  wanted = .false.
  call subtract_where(a, (ten), (ten), (nowhere), wanted)
  if (any(a /= 1)) error stop 2
  call add_element(a, (none), (nowhere))
  if (any(a /= 1)) error stop 3

  wanted(:, 2:) = .true.
  call subtract_where(a, (ten), (ten), 3, wanted)
  if (any(a(:, 1) /= 1) .or. any(a(:, 2:) /= 0)) error stop 4

contains

  subroutine subtract_column(u, m, n, k)
    integer, intent(in) :: m, n, k
    real, intent(inout) :: u(m, *)
    integer :: i, j
    forall (i = 1:m, j = 1:n) u(i, j) = u(i, j) - u(i, k)
  end subroutine

  subroutine subtract_where(u, m, n, k, mask)
    integer, intent(in) :: m, n, k
    real, intent(inout) :: u(m, *)
    logical, intent(in) :: mask(m, n)
    integer :: i, j
    forall (i = 1:m, j = 1:n, mask(i, j)) u(i, j) = u(i, j) - u(i, k)
  end subroutine

  subroutine add_element(v, n, k)
    integer, intent(in) :: n, k
    real, intent(inout) :: v(*)
    integer :: i
    forall (i = 1:n) v(i) = v(i) + v(k)
  end subroutine
end program
