! A mask is stored only if it controls several statements.
!
! RUN: %situ --passes=simplify --emit=ir %s | FileCheck %s --implicit-check-not=buffer_alloc

! The division is inside the `if`.
! CHECK-LABEL: func @lone_
! CHECK:         array_loop
! CHECK:           if
! CHECK-NEXT:        div
! CHECK-NEXT:        array_update
subroutine lone(k)
  integer :: k(:)
  where (k /= 0) k = 100/k
end subroutine

! CHECK-LABEL: func @branches_
! CHECK:         buffer_alloc temporary 1, {{.*}} name="the mask"
! CHECK-COUNT-3: array_merge_store
subroutine branches(a)
  real :: a(:)
  where (a > 0)
    a = -1
  elsewhere
    a = 1
  end where
end subroutine

! One header is one loop, and what does not depend on its indices is evaluated before it.
! CHECK-LABEL: func @triangle_
! CHECK:         array_loop {{.*}} carry({{[^ ]+}} f32
! CHECK:         array_loop {{[^ ]+}} < {{[^ ]+}}, {{[^ ]+}} < {{[^ ]+}} carry({{[^ ]+}} array<2>
! CHECK-NOT:       array_loop
! CHECK:           array_update
subroutine triangle(u, v, n)
  real :: u(n, n), v(n)
  forall (i = 1:n, j = 1:n) u(i, j) = u(j, i) - sum(v)
end subroutine

! No assignment can change a mask or a bound that is made of indices and scalars.
! CHECK-LABEL: func @indices_only_
! CHECK-COUNT-2: array_merge_store
subroutine indices_only(u, v, n)
  real :: u(n, n), v(n, n)
  forall (i = 1:n)
    forall (j = i:n, i + j /= n)
      u(i, j) = 0
      v(i, j) = 1
    end forall
  end forall
end subroutine

! The array that is updated depends on the index.
! CHECK-LABEL: func @ragged_
! CHECK:         allocate temporary {{.*}} name="the values of the FORALL"
subroutine ragged(rows)
  type row
    sequence
    real, pointer :: v(:)
  end type
  type(row) :: rows(9)
  forall (i = 1:9) rows(i)%v(1) = rows(10 - i)%v(2)
end subroutine

! An array component of constant shape, and one character of a string, need no journal.
! CHECK-LABEL: func @parts_
! CHECK-NOT:     allocate
! CHECK:         buffer_alloc temporary 4, 1, 3
! CHECK:         array_modify
! CHECK-NOT:     allocate
! CHECK:         array_update
subroutine parts(p, text, letters)
  type particle
    sequence
    real :: x(3), v(3)
  end type
  type(particle) :: p(9)
  character(*) :: text
  character :: letters(9)
  forall (i = 1:9) p(i)%x = p(i)%x + p(i)%v
  forall (i = 1:9) text(i:i) = letters(i)
end subroutine
