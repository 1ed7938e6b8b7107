! A DO CONCURRENT is independent if no two iterations write one place, whatever they read.
! RUN: %situ -O1 --passes=simplify,concurrent-loops --emit=ir %s | FileCheck %s --implicit-check-not='concurrent %%'

! CHECK-LABEL: func @apart_
! CHECK-COUNT-7: do independent
! CHECK: return
subroutine apart(a, b, v, rows, n, s)
  type row
    real :: fixed(3)
    real, allocatable :: items(:)
  end type
  real :: a(n), b(n, n)
  integer :: v(n), s
  type(row) :: rows(n)
  do concurrent(i=1:n - 1)
    a(i + 1) = a(v(i))
  end do
  do concurrent(i=1:n:s)
    a(i) = 0
  end do
  do concurrent(i=1:n, j=1:n)
    block
      real :: t(2)
      t = i + j
      b(i, j) = t(v(i))
    end block
  end do
  do concurrent(j=1:n)
    b(:, j) = a
  end do
  do concurrent(i=1:n)
    rows(i)%fixed(v(i)) = 1
  end do
  do concurrent(i=1:n)
    rows(i)%items = a
  end do
end subroutine

! CHECK-LABEL: func @shared_
! CHECK-NOT: independent
! CHECK: return
subroutine shared(a, t, p, q, v, links, s)
  type link
    real, pointer :: items(:)
  end type
  interface
    pure subroutine clear(x)
      real, intent(out) :: x(2)
    end subroutine
  end interface
  real :: a(10), t
  real, pointer :: p(:), q(:)
  integer :: v(9), s
  type(link) :: links(9)
  do concurrent(i=1:9)
    t = i
    a(i) = t
  end do
  do concurrent(i=1:9)
    a(i) = 0
    a(i + 1) = 0
  end do
  do concurrent(i=1:9)
    p(i) = 0
    q(i) = 0
  end do
  do concurrent(i=1:9)
    a(v(i)) = i
  end do
  do concurrent(i=1:9)
    a(1 + i*s) = i
  end do
  do concurrent(i=1:9)
    links(i)%items(1) = i
  end do
  do concurrent(i=1:9)
    call clear(a(i))
  end do
end subroutine
