! F2018 14.2.2: renames, ONLY and PRIVATE choose names; the entity stays the same one, however it is reached.
module base
  implicit none
  private
  public :: counter, limit, bump, clash
  integer :: counter = 0, hidden = 7, clash = 1
  integer, parameter :: limit = 3
contains
  subroutine bump()
    counter = counter + hidden
  end subroutine
end module

module relay
  use base, total => counter
  implicit none
  private :: limit, clash
  integer :: hidden = limit * 100
  integer, protected :: counter = -1
end module

module rival
  implicit none
  real :: clash = 2.0
end module

program use_association
  use relay
  use base, only: bump, same => counter, first_clash => clash
  use rival
  implicit none
  integer :: limit
  limit = 9
  call bump()
  if (total /= 7 .or. same /= 7 .or. counter /= -1) error stop 1
  if (hidden /= 300 .or. limit /= 9) error stop 2
  if (first_clash /= 1 .or. clash /= 2.0) error stop 3
  call swapped()
  call unreferenced_clash()
  block
    use base, only: limit
    if (limit /= 3) error stop 4
  end block
  if (limit /= 9) error stop 5
contains
  subroutine swapped()
    use base, limit => counter, counter => limit
    if (limit /= 7 .or. counter /= 3) error stop 6
  end subroutine

  subroutine unreferenced_clash()
    use base
    use rival
    counter = 1
    if (total /= 1) error stop 7
  end subroutine
end program
