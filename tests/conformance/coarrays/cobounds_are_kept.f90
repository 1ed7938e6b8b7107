! Cobounds are those of the declaration on entry, or of the ALLOCATE, and follow an allocation to a dummy and in MOVE_ALLOC.
! flags: -fcoarray=single
program main
  implicit none
  type holder
    real, allocatable :: c(:)[:]
  end type
  type(holder), save :: h
  integer, codimension[2:4, -1:*] :: fixed(3)
  integer, allocatable :: a[:, :], b[:, :]
  integer :: n
  n = 5
  if (this_image() /= 1 .or. num_images() /= 1) error stop 1
  if (any(lcobound(fixed) /= [2, -1]) .or. any(ucobound(fixed) /= [4, -1]) .or. this_image(fixed, 2) /= -1) error stop 2
  if (image_index(fixed, [2, -1]) /= 1 .or. image_index(fixed, [3, -1]) /= 0) error stop 3
  allocate (a[n:n + 2, 0:*], h%c(2)[*])
  call move_alloc(a, b)
  allocate (a[3, 7:*], source=9)
  call look(b)
  if (any(this_image(a) /= [1, 7]) .or. ucobound(a, n - 4, 8) /= 3 .or. lcobound(h%c, 1) /= 1) error stop 4
  if (a[1, 7] /= 9) error stop 5
  call adjustable(fixed, n)
contains
  subroutine look(x)
    integer, allocatable :: x[:, :]
    if (any(lcobound(x) /= [5, 0]) .or. any(ucobound(x) /= [7, 0])) error stop 6
  end subroutine
  subroutine adjustable(x, m)
    integer :: m, x(3)[m:*]
    m = 0
    if (lcobound(x, 1) /= 5) error stop 7
  end subroutine
end program
