! F2018 10.2.1.3: the whole value is taken before any element is defined, for every type, stride and
! lower bound, and for components, substrings and complex parts of arrays.
program sections_of_every_type
  implicit none
  type cell
    integer(1) :: tag
    real(8) :: v(0:2)
    character(3) :: name
    complex :: z
  end type
  integer :: n, zero
  zero = command_argument_count()
  n = 5 + zero
  call numbers()
  call strings(3 + zero)
  call records()
  call empty()
  call high_rank()
  call volatiles()
contains
  subroutine numbers()
    integer(2) :: a(-2:2)
    logical(1) :: small(5)
    logical(8) :: wide(5)
    complex(8) :: z(3)
    real :: g(0:2, -1:2)
    integer :: i, j
    a = int([1, 2, 3, 4, 5], 2)
    a(n-3:-2:-1) = a
    if (any(a /= [5, 4, 3, 2, 1])) error stop 1
    a(::n-3) = a(0:)
    if (any(a /= [3, 4, 2, 2, 1])) error stop 2
    small = a > 2
    wide = small(n:1:-1)
    if (any(wide .neqv. [.false., .false., .false., .true., .true.])) error stop 3
    z = [(1, 2), (3, 4), (5, 6)]
    z%re = z(3:1:-1)%im
    if (any(z /= [(6, 2), (4, 4), (2, 6)])) error stop 4
    z(2:)%im = a(1:2) + z(:2)%im
    if (any(z /= [(6, 2), (4, 4), (2, 5)])) error stop 5
    do j = -1, 2
      do i = 0, 2
        g(i, j) = 10*i + j
      end do
    end do
    g(:, 0) = g(1, 2:0:-1)
    if (g(0, 0) /= 12 .or. g(1, 0) /= 11 .or. g(2, 0) /= 10) error stop 6
    a = 2.75*a
    if (any(a /= [8, 11, 5, 5, 2])) error stop 7
  end subroutine

  subroutine strings(length)
    integer, intent(in) :: length
    character(length) :: s(0:3)
    character(5) :: long(4)
    character(0) :: nothing(4)
    s = ['abc', 'def', 'ghi', 'jkl']
    long = s(3:0:-1)
    if (long(1) /= 'jkl  ' .or. long(4) /= 'abc  ') error stop 11
    s(1:) = s(:2)(2:) // s(1:)
    if (any(s /= ['abc', 'bcd', 'efg', 'hij'])) error stop 12
    s(:)(2:3) = s(:)(1:2)
    if (any(s /= ['aab', 'bbc', 'eef', 'hhi'])) error stop 13
    s = s(2)(2:)
    if (any(s /= 'ef ')) error stop 14
    nothing = s
    long = nothing // 'x'
    if (any(long /= 'x')) error stop 15
    s(:)(length:zero) = 'q'
    if (any(s /= 'ef ')) error stop 16
    long = ['  a  ', ' b   ', 'c    ', '    d']
    long = adjustl(long(4:1:-1))
    if (any(long /= ['d', 'c', 'b', 'a'])) error stop 17
  end subroutine

  subroutine records()
    type(cell) :: c(2:5)
    integer :: i
    do i = 2, 5
      c(i) = cell(i, [i, 10*i, 100*i], 'n' // achar(48 + i), cmplx(i, -i))
    end do
    c(3:) = c(:4)
    if (any(c%tag /= [2, 2, 3, 4])) error stop 21
    c%v(n-5) = c(5:2:-1)%v(2)
    if (any(c%v(0) /= [400, 300, 200, 200]) .or. any(c%v(1) /= [20, 20, 30, 40])) error stop 22
    c(2:4:2)%name(3:3) = c(4:5)%name(2:2)
    if (any(c%name /= ['n23', 'n2 ', 'n34', 'n4 '])) error stop 23
    c%z%im = c%tag
    if (c(5)%z /= (4, 4)) error stop 24
    c(3)%v = c(3)%v(2:0:-1)
    if (any(c(3)%v /= [200, 20, 300])) error stop 25
    c = c(4)
    if (any(c%tag /= 3) .or. any(c%name /= 'n34')) error stop 26
  end subroutine

  subroutine empty()
    integer :: a(3, 3), none(4:zero)
    a = 1
    a(n:zero, :) = 7
    a(:, 2:1) = a(:, 100:n) + 1
    a(1:3:-1, 1) = none
    none = 5
    if (any(a /= 1)) error stop 31
  end subroutine

  subroutine high_rank()
    integer :: h(2, 1, 2, 1, 2, 1, 2)
    integer :: i
    h = reshape([(i + zero, i = 1, 16)], shape(h))
    h = h(2:1:-1, :, 2:1:-1, :, 2:1:-1, :, 2:1:-1)
    if (any([h] /= [(17 - i, i = 1, 16)])) error stop 41
  end subroutine

  subroutine volatiles()
    integer, volatile :: v(4)
    v = [1, 2, 3, 4]
    v(2:) = v(:3) + v(2:)
    if (any(v /= [1, 3, 5, 7])) error stop 51
  end subroutine
end program
