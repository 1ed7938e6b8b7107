! An assumed-rank dummy may be passed on, packed for a CONTIGUOUS one, reset by INTENT(OUT), allocated and pointed.
module m
  implicit none
  type counter
    integer :: n = 5
    integer, allocatable :: log(:)
  end type
  integer, target :: table(4) = [1, 2, 3, 4]
contains
  pure subroutine dense(x)
    integer, intent(inout), contiguous :: x(..)
    if (.not. is_contiguous(x)) error stop 1
    choice: select rank (x)
    rank default
      error stop 2
    rank (0) choice
      x = -x
    rank (2)
      x(:, 2) = x(:, 1) + x(:, 2)
      if (x(1, 1) > 0) exit choice
      error stop 3
    end select choice
  end subroutine
  pure subroutine relay(x)
    integer, intent(inout) :: x(..)
    select rank (y => x)
    rank (1); y = 0
    rank default; call dense(y)
    end select
  end subroutine
  subroutine reset(c)
    type(counter), intent(out) :: c(..)
  end subroutine
  subroutine empty(x)
    character(:), allocatable, intent(out) :: x(..)
    if (allocated(x)) error stop 4
  end subroutine
  subroutine refill(x)
    character(:), allocatable :: x(..)
    if (len(x) /= 1) error stop 5
    call empty(x)
    select rank (x)
    rank (0); x = 'one'
    rank (1); x = ['ab', 'cd', 'ef']
    end select
  end subroutine
  subroutine aim(p)
    integer, pointer, intent(out) :: p(..)
    select rank (p)
    rank (0); p => table(3)
    rank (2); p(0:1, 0:1) => table
    end select
  end subroutine
end module
program main
  use m
  implicit none
  integer :: a(3, 3), k
  integer, pointer :: p, q(:, :)
  type(counter) :: c(2, 2)
  character(:), allocatable :: s, v(:)
  a = reshape([(k, k = 1, 9)], shape(a))
  call relay(a(::2, ::2))
  call relay(a(2, 2))
  call relay(a(2, ::2))
  if (any([a] /= [1, 0, 3, 4, -5, 6, 8, 0, 12])) error stop 6
  c = counter(1, [1])
  call reset(c(:, 2:))
  call reset(c(1, 1))
  if (any([c%n] /= [5, 1, 5, 5]) .or. allocated(c(2, 2)%log) .or. .not. allocated(c(2, 1)%log)) error stop 7
  s = 'x'
  v = ['y']
  call refill(s)
  call refill(v)
  if (s /= 'one' .or. len(s) /= 3 .or. len(v) /= 2 .or. v(3) /= 'ef') error stop 8
  call aim(p)
  call aim(q)
  if (p /= 3 .or. q(1, 1) /= 4) error stop 9
end program
