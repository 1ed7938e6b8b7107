! F2018 10.2.4: the index set of a FORALL is fixed before its body runs, and each statement of the body is
! complete, for all indices, before the next starts.
program nested_constructs
  implicit none
  integer :: n
  n = 4 + command_argument_count()
  call triangles()
  call changing_bounds()
  call with_where()
  call no_trips()
  call sections()
contains
  subroutine fill(a)
    integer, intent(out) :: a(:, :)
    integer :: i, j
    forall (j = 1:size(a, 2), i = size(a, 1):1:-1) a(i, j) = 10*i + j
  end subroutine

  subroutine triangles()
    integer :: a(4, 4), b(4, 4), i, j
    call fill(a)
    b = 0
    i = 77
    forall (i = 1:n)
      forall (j = i + 1:n, a(j, i) /= 42)
        a(j, i) = a(i, j)
        b(i, j) = a(j, i)
      end forall
      a(i, i) = sum(b(:, i))
    end forall
    if (i /= 77) error stop 1
    if (any([a] /= [0, 12, 13, 14, 12, 12, 23, 42, 13, 23, 36, 34, 14, 24, 34, 48])) error stop 2
  end subroutine

  subroutine changing_bounds()
    integer :: width(3), a(3, 3), j
    integer(1) :: i
    width = [1, 3, 2]
    a = 0
    forall (i = 1:3, width(i) < 3)
      forall (j = 1:width(i))
        a(i, j) = j
        width(i + 2*(j - 1)*(2 - i)/2) = 3
        a(i, j) = 10*a(i, j)
      end forall
    end forall
    if (any([a] /= [10, 0, 10, 0, 0, 20, 0, 0, 0]) .or. any(width /= 3)) error stop 11
  end subroutine

  subroutine with_where()
    integer :: a(4, 4), i
    call fill(a)
    forall (i = 2:n)
      where (mod(a(:i, i - 1)/10, 2) == 0)
        a(:i, i) = a(:i, i - 1)
        a(:i, i - 1) = -a(:i, i - 1)
      elsewhere (a(:i, i) > 30)
        a(:i, i) = 0
      elsewhere
        a(:i, i) = i
      end where
    end forall
    if (any([a] /= [11, -21, 31, 41, 2, -21, 32, 42, 3, -22, 0, -43, 4, 23, 0, 43])) error stop 21
    call fill(a)
    forall (i = 1:n:2)
      where (a(i, :) > 12) a(n + 1 - i, :) = a(i, :)
    end forall
    if (any([a] /= [11, 31, 31, 41, 12, 32, 32, 42, 13, 33, 33, 13, 14, 34, 34, 14])) error stop 22
  end subroutine

  subroutine no_trips()
    type holder
      integer, allocatable :: v(:)
    end type
    type(holder), pointer :: p
    integer :: a(4), zero, i
    zero = n - 4
    a = 1
    p => null()
    forall (i = 1:zero) a(i) = a(huge(1) - n) + 1/zero
    forall (i = 1:n, zero /= 0) a(i) = n/zero
    forall (i = 1:zero) p%v(i) = 0
    if (any(a /= 1)) error stop 31
  end subroutine

  subroutine sections()
    integer :: a(4, 4), pick(2), i
    character(n) :: s(3)
    call fill(a)
    forall (i = 1:n) a(i, :) = a(:, i)
    if (a(1, 4) /= 41 .or. a(3, 2) /= 23) error stop 41
    pick = [4, 1]
    forall (i = 1:2) a(pick, pick(i)) = [i, -i]
    if (a(4, 4) /= 1 .or. a(1, 4) /= -1 .or. a(4, 1) /= 2 .or. a(1, 1) /= -2) error stop 42
    forall (i = 2:3) a(2:3, i) = pack(a(:, 5 - i), [.true., .false., .true., .false.])
    if (any([a(2:3, 2:3)] /= [31, 33, 21, 23])) error stop 43
    s = ['abcd', 'efgh', 'ijkl']
    forall (i = 1:3) s(i) = s(4 - i)(i:)
    if (any(s /= ['ijkl', 'fgh ', 'cd  '])) error stop 44
  end subroutine
end program
