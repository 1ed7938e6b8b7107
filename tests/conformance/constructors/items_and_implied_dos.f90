! F2018 7.8: a constructor is the sequence of its items' elements, in array element order, whether or not
! their number is known beforehand.
program items_and_implied_dos
  implicit none
  integer :: n, tickets = 0
  n = 3 + command_argument_count()
  call numbers()
  call effects()
  call strings()
  call records()
contains
  subroutine expect(got, want, code)
    integer, intent(in) :: got(:), want(:), code
    integer :: i
    if (size(got) /= size(want)) error stop code
    do i = 1, size(got)
      if (got(i) /= want(i)) error stop code
    end do
  end subroutine

  integer function ticket()
    tickets = tickets + 1
    ticket = tickets
  end function

  subroutine numbers()
    integer :: a(0:3), m(2, 2), b(6), i, j
    integer, allocatable :: big(:)
    i = -5
    a = [n, 2*n, 1, -n]
    m = reshape(a, [2, 2])
    call expect([a(1:), a(0)], [6, 1, -3, 3], 1)
    call expect([a(2:1), n, transpose(m), a(3:0)], [3, 3, 1, 6, -3], 2)
    call expect([(i, i = n, -n, -2)], [3, 1, -1, -3], 3)
    call expect([((10*i + j, i = 1, 2), j = 1, n)], [11, 21, 12, 22, 13, 23], 4)
    call expect(cshift([((10*i + j, i = 1, 2), j = 1, n)], 1), [21, 12, 22, 13, 23, 11], 5)
    call expect([((j, j = i, n), -i, i = 1, n)], [1, 2, 3, -1, 2, 3, -2, 3, -3], 6)
    call expect([(a(:i), i = -1, 1), [n, [n + 1]]], [3, 3, 6, 3, 4], 7)
    call expect([(1/(n - 3), i = n, 1)], [integer ::], 8)
    call expect([n, n + 1, 1, 2, 3, 4, 5, 6, 7, 8, a(2:)], [3, 4, 1, 2, 3, 4, 5, 6, 7, 8, 1, -3], 9)
    call expect([pack(a, a < 2), 0, pack(a, a > 2)], [1, -3, 0, 3, 6], 10)
    call expect([integer :: 2.5*n, real(a(:1))], [7, 3, 6], 11)
    call expect(-[(i, i*i, i = 1, n)], [-1, -1, -2, -4, -3, -9], 12)
    if (i /= -5) error stop 13
    b = [1, 2, 3, 4, 5, 6]
    b = [(b(7 - i), b(i), i = 1, n)]
    call expect(b, [6, 1, 5, 2, 4, 3], 14)
    big = [((i, j = 1, i), i = 1, 100*n)]
    if (size(big) /= 45150 .or. big(45150) /= 300 .or. big(44850) /= 299) error stop 15
    if (size([((i, j = 1, i), i = 1, n)]) /= 6 .or. sum([(i, -1, i = 1, n)]) /= 3) error stop 16
    if (any([(i > 1, i = 1, n), n > 3] .neqv. [.false., .true., .true., .false.])) error stop 17
    if (maxval([(mod(7*i, 1001), i = 1, 1000000*n)]) /= 994) error stop 18
  end subroutine

  subroutine effects()
    integer :: a(4), i
    a = [(ticket(), i = 1, n), ticket()]
    call expect(a, [1, 2, 3, 4], 21)
    a = cshift([(ticket(), i = 0, n)], 1)
    call expect(a, [6, 7, 8, 5], 22)
    i = sum([(ticket(), i = 1, 2)])
    if (i /= 19 .or. tickets /= 10) error stop 23
  end subroutine

  subroutine strings()
    character(5) :: word
    character(:), allocatable :: s(:)
    integer :: i
    word = 'plant'
    s = [(word(i:i + 1), i = 1, n)]
    if (len(s) /= 2 .or. any(s /= ['pl', 'la', 'an'])) error stop 31
    s = [character(n) :: word, 'a', (word(:i), i = 0, 1)]
    if (len(s) /= 3 .or. any(s /= ['pla', 'a  ', '   ', 'p  '])) error stop 32
    s = [word(:n - 1), word(n + 1:)] // '!'
    if (len(s) /= 3 .or. any(s /= ['pl!', 'nt!'])) error stop 33
    if (len([character(n + 4) ::]) /= 7) error stop 34
  end subroutine

  subroutine records()
    type point
      integer :: x, y
    end type
    type(point), allocatable :: p(:)
    integer :: i
    p = [(point(i, -i), i = 1, n)]
    p = [p(3), p, point(n, n)]
    call expect([p%x, p%y], [3, 1, 2, 3, 3, -3, -1, -2, -3, 3], 41)
  end subroutine
end program
