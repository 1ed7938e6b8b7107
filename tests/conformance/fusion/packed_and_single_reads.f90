! A work array keeps the values that it was given, whether it is packed or read at single elements.
module helpers
  implicit none
contains
  pure function where_true(mask) result(found)
    logical, intent(in) :: mask(:)
    integer, allocatable :: found(:)
    integer :: i
    found = pack([(i, i = 1, size(mask))], mask)
  end function

  function noisy_where(mask, text, cleared) result(found)
    logical, intent(in) :: mask(:)
    character(*), intent(out) :: text
    integer, intent(out) :: cleared(:)
    integer, allocatable :: found(:)
    integer :: i
    write (text, '(i0)') count(mask)
    cleared = 0
    found = pack([(i, i = 1, size(mask))], mask)
  end function

  integer function weighted(w, f)
    integer, intent(in) :: w(:), f(:)
    weighted = ends_and_middle(w, f)
  end function

  integer function ends_and_middle(w, f) result(s)
    integer, intent(in) :: w(:), f(:)
    integer :: g(size(w)), n
    n = size(w)
    g = f*w
    s = 3*(g(1) + g(n))
    if (n > 3) s = s + 2*(g(2) + g(n - 1))
    s = s + sum(g(3:n - 2))
  end function
end module

program packed_and_single_reads
  use helpers
  implicit none
  integer :: n

  do n = 0, 9
    call packs(n)
    if (n > 1) call single_reads(n)
  end do
contains
  subroutine packs(n)
    integer, intent(in) :: n
    integer :: a(n), b(n), old(n), i
    integer, allocatable :: k(:), first(:), early(:)
    character(4) :: text

    old = [(mod(5*i, 7) - 3, i = 1, n)]
    b = old(n:1:-1)
    a = old
    a(where_true(b > 0)) = 9
    if (any(a /= merge(9, old, b > 0))) error stop 1
    a = old
    a(where_true(a(n:1:-1) < 1)) = 9
    if (any(a /= merge(9, old, b < 1))) error stop 2
    if (sum(old(where_true(b > 0))**2) /= sum(old**2, b > 0)) error stop 3
    a = old
    first = where_true(a > 0)
    a(first) = -a(first)
    if (any(a /= -abs(old))) error stop 4

    a = old
    early = pack([(i, i = 1, n)], a > 0)
    a = 0
    a(early) = 1
    if (any(a /= merge(1, 0, old > 0))) error stop 5
    k = pack([(i, i = 1, n)], old > 0)
    a(k) = [(i, i = 1, size(k))]
    if (any(a /= [(merge(count(old(:i) > 0), 0, old(i) > 0), i = 1, n)])) error stop 6
    if (sum(old(noisy_where(old > 0, text, a))) /= sum(old, old > 0)) error stop 7
    a = old
    call where_then_clear(a > 0, a, i)
    if (i /= 2*count(old > 0)) error stop 8
  end subroutine

  subroutine where_then_clear(mask, a, twice)
    logical, intent(in) :: mask(:)
    integer, intent(out) :: a(:), twice
    twice = count(mask)
    a = 0
    twice = twice + count(mask)
  end subroutine

  subroutine single_reads(n)
    integer, intent(in) :: n
    integer :: a(n), changed(n), pieces(n), own(n), want, i

    a = [(i*i, i = 1, n)]
    want = 3*(2 + a(n)*(a(n) + 1))
    if (n > 3) want = want + 2*(20 + a(n - 1)*(a(n - 1) + 1))
    do i = 3, n - 2
      want = want + a(i)*(a(i) + 1)
    end do
    if (weighted(a, a + 1) /= want) error stop 11

    pieces(:n/2) = a(:n/2) + 1
    pieces(n/2 + 1:) = -a(n/2 + 1:)
    if (pieces(1) /= 2 .or. pieces(n - 1) /= merge(2, -a(n - 1), n == 2)) error stop 12
    own(2:) = 2*a(2:)
    own(1) = own(2)
    if (sum(own) /= 2*sum(a) + 6) error stop 13
    changed = a + 7
    a(n) = 0
    if (changed(n) /= n*n + 7) error stop 14
  end subroutine
end program
