! Loops along a work array that fits the cache are short, whatever their bounds, and gain nothing from strips.
! RUN: %situ -O2 --explain=all -c %s | FileCheck %s --implicit-check-not='short shrinks'
! CHECK: long shrinks to its live strip
subroutine with_short(a, b, n)
  integer, intent(in) :: n
  real(8) :: a(n), b(n), short(260)
  do i = 1, n
    short(i) = b(i) * b(i)
  end do
  do i = 2, n - 1
    a(i) = short(i - 1) + short(i + 1)
  end do
end subroutine

subroutine with_long(a, b, n)
  integer, intent(in) :: n
  real(8) :: a(n), b(n), long(100000)
  do i = 1, n
    long(i) = b(i) * b(i)
  end do
  do i = 2, n - 1
    a(i) = long(i - 1) + long(i + 1)
  end do
end subroutine
