! F2018 10.2.3.2: each mask is evaluated once, only where its branch is reached, and elemental
! operations run only where the control mask is true.
program nested_constructs
  implicit none
  integer :: calls = 0
  call branches()
  call masked_operations()
  call other_types()
  call many_branches()
contains
  impure elemental integer function counted(x)
    integer, intent(in) :: x
    calls = calls + 1
    counted = x + 100*calls
  end function

  subroutine branches()
    integer :: a(0:3, 2), b(4, -1:0), i
    a = reshape([(i, i = 1, 8)], [4, 2])
    b = 0
    where (mod(a, 2) == 0)
      a = a + 1
      where (a > 5)
        b = 1
        a = 0
      elsewhere (a == 3)
        b = 2
      elsewhere
        b = 3
      end where
      b = b + 10
    elsewhere (a < 4)
      where (a > 1) b = 4
    elsewhere (a == 5)
    elsewhere
      b = maxval(a)
    end where
    if (any([a] /= [1, 3, 3, 5, 5, 0, 7, 0])) error stop 1
    if (any([b] /= [0, 12, 4, 13, 0, 11, 7, 11])) error stop 2
    where (a(1:0, :) > 0)
      b(3:2, :) = -1
    elsewhere
      b(3:2, :) = -2
    end where
    if (any(b < 0)) error stop 3
  end subroutine

  subroutine masked_operations()
    integer :: d(5), q(5)
    d = [2, 0, 5, 0, 20] + command_argument_count()
    q = -1
    where (d /= 0) q = 20/d
    if (any(q /= [10, -1, 4, -1, 1])) error stop 11
    where (d == 0)
      q = 0
    elsewhere (20/d > 3)
      q = mod(7, d)
    end where
    if (any(q /= [1, 0, 2, 0, 1])) error stop 12
    where (d /= 0) q = 20/pack([d, 1], [d, -1] >= 0)
    if (any(q /= [10, 0, 4, 0, 1])) error stop 13
    where (d > 2) q = counted(d)
    if (calls /= 2 .or. any(q /= [10, 0, 105, 0, 220])) error stop 14
    where (d > 2) q = cshift(counted(d), 1)
    if (calls /= 7 .or. any(q /= [10, 0, 600, 0, 302])) error stop 15
    where (d == 0) q([5, 4, 3, 2, 1]) = [1, 2, 3, 4, 5]
    if (any(q /= [10, 4, 600, 2, 302])) error stop 16
    where (d < 0)
      q = 1/d(2)
      where (d > 7/d(2)) q = q*mod(7, d(4))
    end where
    if (any(q /= [10, 4, 600, 2, 302])) error stop 17
  end subroutine

  subroutine other_types()
    type pair
      integer :: key
      character(2) :: text
    end type
    type(pair) :: p(3)
    character(3) :: s(3)
    logical :: flag(3)
    p = [pair(1, 'a'), pair(2, 'b'), pair(3, 'c')]
    s = ['one', 'two', 'six']
    flag = [.true., .false., .true.]
    where (flag)
      flag = .false.
      p = p(3:1:-1)
      s = p%text(1:1) // s
    elsewhere
      p%text = s
      flag = .true.
    end where
    if (any(p%key /= [3, 2, 1]) .or. any(p%text /= ['c ', 'tw', 'a '])) error stop 21
    if (any(s /= ['con', 'two', 'asi']) .or. any(flag .neqv. [.false., .true., .false.])) error stop 22
  end subroutine

  subroutine many_branches()
    integer :: a(11), i
    a = [(i, i = 1, 11)]
    where (a < 2)
      a = -a
    elsewhere (a < 3)
      a = -a
    elsewhere (a < 4)
      a = -a
    elsewhere (a < 5)
      a = -a
    elsewhere (a < 6)
      a = -a
    elsewhere (a < 7)
      a = -a
    elsewhere (a < 8)
      a = -a
    elsewhere (a < 9)
      a = -a
    elsewhere (a < 10)
      a = -a
    elsewhere
      a = 0
    end where
    if (any(a /= [(-i, i = 1, 9), 0, 0])) error stop 31
  end subroutine
end program
