! F2018 11.1: trip counts, named EXIT and CYCLE, SELECT CASE, and the scopes of ASSOCIATE, BLOCK and DO CONCURRENT.
program constructs
  implicit none
  integer :: i, j, n, total, squares(4)
  integer(1) :: small
  n = 3
  total = 0
  do i = 1, n
    n = 10
    total = total + 1
  end do
  if (total /= 3 .or. i /= 4) error stop 1
  do small = 5, 1, -2_8
    total = total + small
  end do
  if (total /= 12 .or. small /= -1) error stop 2

  total = 0
  rows: do i = 1, 5
    search: block
      do j = 1, 5
        if (i == 2) cycle rows
        if (i == 4) exit rows
        if (j == 3) exit search
        total = total + 1
      end do
      error stop 3
    end block search
    total = total + 10
  end do rows
  if (total /= 24) error stop 4

  if (any([(classify(i), i = -1, 6)] /= [1, 1, 2, 0, 2, 3, 3, 3])) error stop 5
  select case ('pear ')
  case (:'m')
    error stop 6
  case ('pear')
  case default
    error stop 7
  end select

  select case (small)
  case (-300:-2, 0:300)
    error stop 10
  end select

  i = 99
  do concurrent (i = 1:4)
    squares(i) = i * i
  end do
  if (i /= 99 .or. sum(squares) /= 30) error stop 8
  associate (i => squares(2:3), copy => i + 1)
    i = copy
    block
      integer :: squares(size(i))
      squares = 0
    end block
  end associate
  if (any(squares /= [1, 100, 100, 16]) .or. i /= 99) error stop 9
contains
  integer function classify(n)
    integer, intent(in) :: n
    select case (n)
    case default
      classify = 0
    case (:0)
      classify = 1
    case (1, 3, 9:8)
      classify = 2
    case (4:)
      classify = 3
    end select
  end function
end program
