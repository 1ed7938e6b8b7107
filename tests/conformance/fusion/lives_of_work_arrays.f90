! A work array keeps each element's value until it is assigned again: across trips, jumps and partial definitions, for
! any extent or stride, and for any type.
module lives
  implicit none
  type point
    real :: x, y
  end type
  type bag
    integer, allocatable :: v(:)
  end type
  integer :: failures = 0
contains
  subroutine check(id, holds)
    integer, intent(in) :: id
    logical, intent(in) :: holds
    if (holds) return
    print *, 'failed', id
    failures = failures + 1
  end subroutine

  pure function iota(n)
    integer, intent(in) :: n
    integer :: iota(n), i
    iota = [(i, i=1, n)]
  end function

  subroutine next_trip(a, trips)
    integer, intent(inout) :: a(:)
    integer, intent(in) :: trips
    integer :: w(size(a)), trip, n
    n = size(a)
    do trip = 1, trips
      if (trip == 1) w(:min(n, 1)) = 100
      w(2:) = a(2:) + 1
      a = w
      w(:min(n, 1)) = a(:min(n, 1)) + 2
    end do
  end subroutine

  subroutine after_an_exit(a, r)
    integer, intent(in) :: a(:)
    integer, intent(out) :: r(:)
    integer :: w(size(a)), trip
    do trip = 1, 100
      w = a*trip
      if (trip == 3) exit
      w = w + 1
      r = w
    end do
    r = r + w
  end subroutine

  subroutine jumps(a, r)
    integer, intent(inout) :: a(:)
    integer, intent(out) :: r(:)
    integer :: w(size(a)), trip
    trip = 0
    r = 0
    w = a + 1
    goto 20
10  w = 2*a
    if (trip == 2) goto 30
20  r = r + w
    a = a + 1
    trip = trip + 1
    goto 10
30  r = r + w
  end subroutine

  subroutine differences(a, r, gap)
    integer, intent(in) :: a(:), gap
    integer, intent(inout) :: r(:)
    integer :: w(size(a)), v(size(a)), n
    n = size(a)
    w = a*a
    v(:n - gap) = w(1 + gap:) - w(:n - gap)
    r(:n - 2*gap) = v(1 + gap:n - gap) - v(:n - 2*gap)
  end subroutine

  subroutine strings(n)
    integer, intent(in) :: n
    character(4) :: a(n), w(n), r(n)
    character(n/200 + 2) :: long(n)
    a = 'abcd'
    w = a(:)(2:3)//'xy'
    w(:)(1:1) = 'q'
    a = 'z'
    long = w
    r(2:) = long(:n - 1)(2:)
    call check(10, all(w == 'qcxy') .and. all(r(2:)(1:1) == 'c') .and. all(a == 'z'))
  end subroutine

  subroutine records(n)
    integer, intent(in) :: n
    type(point) :: p(n), w(n)
    complex :: z(n)
    real :: r(n)
    p%x = iota(n)
    p%y = 2
    w = p
    w%x = w%y + w%x
    p%y = 0
    z = cmplx(w%x, p%x)
    z%im = z%im + w%y
    r(2:) = z(2:)%re - z(:n - 1)%im
    call check(11, all(r(2:) == 1))
  end subroutine

  integer function total(bags)
    type(bag), intent(in) :: bags(:)
    integer :: i
    total = 0
    do i = 1, size(bags)
      total = total + sum(bags(i)%v)
    end do
  end function

  integer function total_of_one(one)
    type(bag), intent(in) :: one
    integer :: i
    total_of_one = 0
    do i = 1, size(one%v)
      total_of_one = total_of_one + one%v(i)
    end do
  end function

  subroutine records_in_expressions(bags, one, n)
    type(bag), intent(inout) :: bags(2), one
    integer, intent(in) :: n
    type(bag) :: copy
    integer :: sums(4)
    bags(1)%v(:n) = 1
    sums(1) = total(bags([1, 1]))
    bags(1)%v(:n) = bags(1)%v(:n) + 1
    sums(2) = total([bags(1), bags(1)])
    bags(1)%v(:n) = bags(1)%v(:n) + 1
    one%v(:n) = 1
    sums(3) = total_of_one(bag(one%v))
    one%v(:n) = one%v(:n) + 1
    copy = one
    one%v(:n) = one%v(:n) + 1
    sums(4) = sum(copy%v)
    call check(12, all(sums == [2*n, 4*n, n, 2*n]))
  end subroutine

  elemental integer function plus(x, y)
    integer, intent(in) :: x
    integer, intent(in), optional :: y
    plus = x
    if (present(y)) plus = x + y
  end function

  subroutine absent_operands(a, b, mask)
    integer, intent(in) :: a(:)
    integer, intent(in), optional :: b(:)
    logical, intent(in), optional :: mask(:)
    integer :: w(size(a))
    w = plus(a, b)
    call check(13, sum(w, mask=mask) == sum(a) .and. size(w) == size(a) .and. .not. host_has_it())
  contains
    logical function host_has_it()
      integer :: i
      host_has_it = .false.
      do i = 1, size(a)
        if (present(b)) host_has_it = .true.
      end do
    end function
  end subroutine

  subroutine clear(x, n)
    integer, intent(in) :: n
    integer, intent(inout) :: x(n)
    integer :: i
    do i = 1, n
      x(i) = 0
    end do
  end subroutine

  subroutine sequence_association(a, n)
    integer, intent(in) :: n, a(n)
    integer :: w(n), r(n), i
    w = a + 1
    do i = 1, n - 1
      r(i) = w(i)
      call clear(w(i), 2)
    end do
    call check(14, all(r(:min(1, n - 1)) == 2) .and. all(r(2:n - 1) == 0))
  end subroutine

  function product_of(a, b) result(c)
    real, intent(in) :: a(:, :), b(:, :)
    real :: c(size(a, 1), size(b, 2))
    c = matmul(a, b)
  end function

  subroutine products(n)
    integer, intent(in) :: n
    real :: a(n, n), b(n, n), c(2*n, n)
    a = 1
    b = 2
    c = 1
    a = a + matmul(a, b)
    call check(15, all(a == 1 + 2*n))
    c(::2, :) = c(2::2, :) - 2*matmul(b, c(::2, :))
    call check(16, all(c(::2, :) == 1 - 4*n) .and. all(c(2::2, :) == 1))
    b = product_of(b, b)
    c(:n, :) = 3
    c(:n, :) = c(:n, :) + c(1, 1)*product_of(c(n + 1:, :)*0 + 1, b)
    call check(17, all(c(:n, :) == 3 + 12*n*n))
  end subroutine

  function doubled(x) result(r)
    type(bag), intent(in) :: x
    type(bag) :: r
    r%v = 2*x%v
  end function

  function smoothed(x) result(r)
    integer, intent(in) :: x(:)
    integer, allocatable :: r(:)
    r = x(2:) + x(:size(x) - 1)
  end function

  subroutine replaced_allocations(x, a, n)
    type(bag), intent(inout) :: x
    integer, allocatable, intent(inout) :: a(:)
    integer, intent(in) :: n
    integer, allocatable :: new(:)
    integer :: step
    allocate (x%v(0:n - 1), a(-1:n - 2))
    x%v = iota(n)
    a = iota(n)
    do step = 1, 2
      x = doubled(x)
      allocate (new(n))
      new(2:) = a(lbound(a, 1):ubound(a, 1) - 1)
      new(1) = 0
      call move_alloc(new, a)
    end do
    call check(18, lbound(x%v, 1) == 1 .and. all(x%v == 4*iota(n)))
    call check(19, lbound(a, 1) == 1 .and. all(a == max(iota(n) - 2, 0)))
    a = smoothed(a)
    call check(20, size(a) == n - 1 .and. all(a(2:) == 2*iota(n - 2) - 1))
    deallocate (x%v, a)
  end subroutine
end module

program lives_of_work_arrays
  use lives
  implicit none
  integer, parameter :: sizes(*) = [0, 1, 2, 255, 256, 257, 511, 512, 513, 1025, 2049]
  integer, allocatable :: a(:), r(:), old(:)
  type(bag) :: bags(2), one
  integer :: k, n, gap
  do k = 1, size(sizes)
    n = sizes(k)
    a = iota(n)
    r = a
    call next_trip(a(n:1:-1), 3)
    call check(1, all(a(:n - 1) == iota(n - 1) + 3) .and. all(a(max(n, 1):) == 104))
    a = iota(n)
    call after_an_exit(a, r)
    call check(2, all(r == 5*a + 1))
    call jumps(a, r)
    call check(3, all(r == 5*iota(n) + 7))
    a = iota(n)
    do gap = 1, n/2, 127
      call differences(a(n:1:-1), r, gap)
      call check(4, all(r(:n - 2*gap) == 2*gap*gap))
    end do
    call strings(n)
    call records(n)
    bags(1)%v = a
    one%v = a
    call records_in_expressions(bags, one, n)
    deallocate (one%v)
    call absent_operands(a)
    call sequence_association(a, n)
    if (n > 0) call replaced_allocations(one, old, n)
  end do
  call products(1)
  call products(37)
  if (failures /= 0) error stop 1
end program
