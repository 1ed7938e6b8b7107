! F2018 8.5.16: a variable keeps its value between calls if it is initialised, named in SAVE, or under a SAVE with no
! list. Variables of one name in different procedures and BLOCKs are distinct.
module targets
  implicit none
  integer, target :: table(4) = [1, 2, 3, 4]
  integer, pointer :: third => table(3)
end module

program saved_variables
  use targets
  implicit none
  integer :: i
  do i = 1, 3
    if (initialised() /= i .or. blanket(i) /= i * (i + 1) / 2 .or. grown() /= i) error stop 1
    block
      integer :: count = 10
      count = count + 1
      if (count /= 10 + i) error stop 2
    end block
    block
      integer :: count = 20
      count = count + 1
      if (count /= 20 + i) error stop 3
    end block
  end do
  table(3) = 30
  if (third /= 30) error stop 4
contains
  integer function initialised()
    integer :: count = 0
    count = count + 1
    initialised = count
  end function

  integer function blanket(n)
    integer, intent(in) :: n
    integer :: count, automatic(n)
    save
    automatic = 1
    if (n == 1) count = 0
    count = count + sum(automatic)
    blanket = count
  end function

  integer function grown()
    integer, allocatable, save :: history(:)
    if (.not. allocated(history)) allocate (history(0))
    history = [history, 1]
    grown = size(history)
  end function
end program
