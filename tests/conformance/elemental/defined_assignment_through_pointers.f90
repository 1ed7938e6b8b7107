! F2018 15.4.3.4.3 and 15.8.3: a defined assignment gets the value that its right-hand side had before the statement,
! and runs in array element order. Both can be seen even if it is pure, since it may write through pointer components.
module links
  implicit none
  type link
    integer :: level
    integer, pointer :: mirror
  end type
  type tally
    integer :: amount, previous
  end type
  interface assignment(=)
    module procedure set_level, copy_level, add_previous
  end interface
  type(tally) :: tallies(5)
contains
  elemental subroutine set_level(to, level)
    type(link), intent(inout) :: to
    integer, intent(in) :: level
    to%level = level
    to%mirror = level
  end subroutine

  elemental subroutine copy_level(to, from)
    type(link), intent(inout) :: to
    type(link), intent(in) :: from
    to%level = from%level
    to%mirror = from%level
  end subroutine

  elemental subroutine add_previous(to, amount)
    type(tally), intent(inout) :: to
    integer, intent(in) :: amount
    to%amount = amount + tallies(to%previous)%amount
  end subroutine
end module

program defined_assignment_through_pointers
  use links
  implicit none
  type(link) :: chain(4)
  integer, target :: levels(4), last
  integer :: i

  levels = [1, 2, 3, 4]
  do i = 1, 4
    chain(i)%mirror => levels(5 - i)
  end do
  chain = levels + 1
  if (any(chain%level /= [2, 3, 4, 5]) .or. any(levels /= [5, 4, 3, 2])) error stop 1
  forall (i=1:4) chain(i) = 2*levels(i)
  if (any(chain%level /= [10, 8, 6, 4]) .or. any(levels /= [4, 6, 8, 10])) error stop 2
  where (levels < 9) chain = levels
  if (any(chain%level /= [4, 6, 8, 4]) .or. any(levels /= [4, 8, 6, 4])) error stop 3

  do i = 1, 4
    chain(i)%mirror => last
  end do
  chain(2:4) = chain(1:3)
  if (any(chain%level /= [4, 4, 6, 8]) .or. last /= 8) error stop 4

  tallies%amount = [1, 2, 3, 4, 5]
  tallies%previous = [0, 1, 2, 3, 4]
  tallies(2:5) = tallies(1:4)%amount
  if (any(tallies%amount /= [1, 2, 4, 7, 11])) error stop 5
end program
