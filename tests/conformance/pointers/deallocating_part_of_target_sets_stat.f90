! F2018 9.7.3.3: deallocating a pointer is an error condition unless its target is the whole of what ALLOCATE made for a
! pointer. With STAT= the program goes on, and the target stays.
program main
  implicit none
  integer, target, save :: fixed(4) = 7
  integer, allocatable, target :: owned(:)
  integer, pointer :: p(:), whole(:), one, matrix(:, :)
  integer :: status
  allocate (whole(8), owned(4), source=7)
  p => fixed(1:2)
  call refuse(1)
  p => whole(1:7)
  call refuse(2)
  p => whole(5:8)
  call refuse(3)
  p => whole(::2)
  call refuse(4)
  p => owned
  call refuse(5)
  call on_the_stack
  one => whole(1)
  deallocate (one, stat=status)
  if (status == 0) error stop 7
  matrix(1:2, 1:4) => whole
  deallocate (matrix, stat=status)
  if (status /= 0) error stop 8
  allocate (one, p(0))
  deallocate (one, p, stat=status)
  if (status /= 0) error stop 9
contains
  subroutine refuse(code)
    integer, intent(in) :: code
    deallocate (p, stat=status)
    if (status == 0 .or. any(p /= 7)) error stop code
  end subroutine

  subroutine on_the_stack
    integer, target :: local(6)
    local = 7
    p => local
    call refuse(6)
  end subroutine
end program
