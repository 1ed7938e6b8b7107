! Automatic arrays, function results, strings and temporaries live as long as they are used, whichever way control
! leaves them (F2018 9.7.3.2, 11.1.4, 15.6.2.4). Under valgrind this also shows that each is freed once.
module work
  implicit none
  type :: bag
    integer, allocatable :: items(:)
  end type
contains
  function ramp(n)
    integer, intent(in) :: n
    integer :: ramp(n), i
    ramp = [(i, i = 1, n)]
  end function

  function bags(n)
    integer, intent(in) :: n
    type(bag) :: bags(n)
    integer :: i
    do i = 1, n
      bags(i)%items = ramp(i)
    end do
  end function

  integer function item_count(list)
    type(bag), intent(in) :: list(:)
    integer :: i
    item_count = sum([(size(list(i)%items), i = 1, size(list))])
  end function

  integer function leaves_early(n, way) result(total)
    integer, intent(in) :: n, way
    integer :: outer(n), i
    character(n) :: text
    outer = ramp(n)
    text = repeat('x', n)
    total = 0
    steps: do i = 1, 3
      block
        integer :: inner(n * i)
        inner = ramp(n * i)
        total = total + inner(n * i) / n
        select case (way)
        case (1)
          cycle steps
        case (2)
          exit steps
        case (3)
          return
        case (4)
          go to 10
        case (5)
          read (text, *, err=10) inner(1)
        end select
        total = total + inner(1)
      end block
    end do steps
    total = total + 10 * outer(2)
10  total = total + 100 * outer(1)
  end function

  subroutine double(values, n)
    integer, intent(in) :: n
    integer, intent(inout) :: values(n)
    values = 2 * values
  end subroutine

  subroutine double_any(values)
    integer, intent(inout) :: values(:)
    call double(values, size(values))
  end subroutine

  recursive integer function depth(n) result(levels)
    integer, intent(in) :: n
    integer :: fixed(5000), automatic(n)
    fixed = n
    automatic = n
    levels = 1
    if (n > 1) levels = 1 + depth(n - 1)
    if (any(fixed /= n) .or. any(automatic /= n)) error stop 1
  end function
end module

program freed_on_every_path
  use work
  implicit none
  integer, allocatable :: a(:), order(:)
  integer :: n, way, step
  do n = 3, 9003, 9000
    if (any([(leaves_early(n, way), way = 0, 4)] /= [129, 126, 121, 1, 101])) error stop 2
    if (leaves_early(n, 5) /= 101) error stop 6
    a = ramp(n)
    order = a(n:1:-1)
    do step = 1, 4
      call double_any(a(::1 + mod(step, 2)))
      if (step == 2) cycle
      a = a(order)
    end do
    if (a(1) /= 16 * n .or. a(2) /= 4 * (n - 1)) error stop 3
  end do
  if (item_count(bags(100)) /= 5050) error stop 4
  if (depth(1000) /= 1000) error stop 5
  deallocate (a, order)
end program
