! Copies have their original's shape and allocation status, and belong to one thread. A large one is not on its stack.
! RUN: OMP_STACKSIZE=256K %S/on_teams %situ %s
! RUN: %situ -fopenmp -g -fcheck=all %s -o %t && OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive %t
program main
  use omp_lib
  implicit none
  type bag
    integer :: n = 7
    integer, allocatable :: v(:)
  end type
  type(bag) :: b
  real(8) :: large(500000)
  integer, allocatable :: a(:), never(:), kept(:)
  integer, target :: t(4)
  integer, pointer :: p(:)
  character(:), allocatable :: s
  integer :: bad, i, me, zero
  allocate (a(-1:3), source=5)
  b = bag(1, [1, 2]); s = 'abc'; t = [1, 2, 3, 4]; p => t(4:1:-2); bad = 0; kept = [0, 0]
  !$omp parallel default(none) private(a, never, large, me) firstprivate(b, s, p) shared(t, kept, zero) reduction(+: bad)
  me = omp_get_thread_num()
  if (lbound(a, 1) /= -1 .or. size(a) /= 5 .or. allocated(never) .or. zero /= 0) bad = bad + 1
  if (any(b%v /= [1, 2]) .or. s /= 'abc' .or. .not. associated(p, t(4:1:-2))) bad = bad + 1
  a = me; large = me; b%v = [b%v, me]; s = s // achar(48 + me); never = [me]
  !$omp barrier
  if (any(a /= me) .or. any(large /= me) .or. b%v(3) /= me .or. s(4:) /= achar(48 + me)) bad = bad + 1
  !$omp single
  a = [9, 8]; large = 3; me = 42; s = 'one'; nullify (p); b%v = [6]; deallocate (never)
  !$omp end single copyprivate(a, large, me, s, p, b, never)
  if (any(a /= [9, 8]) .or. any(large /= 3) .or. me /= 42 .or. s /= 'one' .or. associated(p)) bad = bad + 1
  if (any(b%v /= [6]) .or. allocated(never)) bad = bad + 1
  !$omp do lastprivate(kept)
  do i = 1, 9
    kept = [i, -i]
  end do
  !$omp end parallel
  if (bad /= 0 .or. any(a /= 5) .or. size(b%v) /= 2 .or. s /= 'abc' .or. any(kept /= [9, -9])) error stop 1
  call optional_copies(t(1:4:2))
  call optional_copies()
  associate (part => a(0:2), other => b%v)
    !$omp parallel do
    do i = 1, 3
      part(i) = a(i - 1) + other(2) * i
      a(i - 1) = a(i - 1) + 1
    end do
  end associate
  if (any(a /= [5, 8, 10, 12, 5])) error stop 2
contains
  subroutine optional_copies(x)
    integer, optional :: x(0:)
    logical :: given
    given = present(x)
    !$omp parallel firstprivate(x)
    if (present(x) .neqv. given) error stop 3
    if (present(x)) then
      if (x(1) /= 3) error stop 4
      x = 0
    end if
    !$omp end parallel
  end subroutine
end program
