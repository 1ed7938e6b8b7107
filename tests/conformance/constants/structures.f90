! A constant of derived type has its defaults filled in, and its parts are constants too. TRANSFER sees its bytes.
program structures
  implicit none
  type base
    integer :: id = -1
    real :: weights(0:2) = 0.5
  end type
  type, extends(base) :: child
    character(4) :: name
    integer, pointer :: link => null()
  end type
  type pair
    sequence
    integer :: first, second
  end type
  type(child), parameter :: family(3) = [child(1, [1, 2, 3], 'alexander'), child(name='bo', weights=2), &
    child(base=base(id=3), name='')]
  integer, parameter :: ids(*) = family%id, lowest = lbound(family(1)%weights, 1)
  real, parameter :: middles(*) = family%weights(1), whole(3) = family(2)%weights
  character(*), parameter :: initials(*) = family(:2)%name(1:1)
  type(pair), parameter :: halves = transfer([5, 6], pair(0, 0))
  integer, parameter :: words(*) = transfer(pair(7, 8), [0]), one = transfer(1.0, 0)
  character(*), parameter :: letters(*) = transfer('abcdef', ['xx']), text = transfer(['a', 'b'], 'xx')
  type(child) :: copy(3)

  copy = family
  if (any(ids /= [1, -1, 3]) .or. any(ids /= copy%id) .or. lowest /= 0) error stop 1
  if (any(middles /= [2.0, 2.0, 0.5]) .or. any(middles /= copy%weights(1))) error stop 2
  if (any(whole /= 2)) error stop 3
  if (any(initials /= ['a', 'b']) .or. copy(1)%name /= 'alex' .or. associated(copy(2)%link)) error stop 4
  if (halves%second /= 6 .or. any(words /= [7, 8]) .or. one /= int(z'3f800000')) error stop 5
  if (any(letters /= ['ab', 'cd', 'ef']) .or. text /= 'ab') error stop 6
  if (size(transfer('abcde', [0])) /= 2 .or. size(transfer(1d0, 'a', 3)) /= 3) error stop 7
end program
