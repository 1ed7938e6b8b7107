! Intrinsics and constructors change positions, carry scalars or push elements. Few need storage.
!
! RUN: %situ --passes=simplify --emit=ir %s | FileCheck %s --implicit-check-not=buffer_alloc
! RUN: %situ -ffp-model=strict --passes=simplify --emit=ir %s | FileCheck %s --check-prefix=STRICT

! CHECK-LABEL: func @summed_
! CHECK:         array_loop %
! CHECK:           add reassociate
! STRICT-LABEL: func @summed_
! STRICT:         array_loop ordered
! STRICT-NOT:       reassociate
! STRICT:         return
real function summed(a, b)
  real :: a(:), b(:)
  summed = sum(a*b)
end function

! CHECK-LABEL: func @shifted_
! CHECK:         modulo
! CHECK:         array_loop
! CHECK-NOT:       modulo
! CHECK:           select
! CHECK-NEXT:      array_fetch
subroutine shifted(a, k)
  real :: a(:)
  a = cshift(a, k)
end subroutine

! CHECK-LABEL: func @reshaped_
! CHECK-NOT:     {{ (div|rem) }}
! CHECK:         return
subroutine reshaped(u, v, l, m)
  real :: u(l, m), v(m, l)
  u = reshape(v, [l, m])
end subroutine

! CHECK-LABEL: func @packed_
! CHECK:         array_loop ordered {{.*}} [[COUNT:%[^ ]+]]: i64 = 0)
! CHECK:           if
! CHECK-DAG:         add [[COUNT]], 1
! CHECK-DAG:         array_update {{[^ ]+}}[[[COUNT]]]
subroutine packed(a, b, k)
  real :: a(:), b(:)
  a(:k) = 2*pack(b, b > 0)
end subroutine

! CHECK-LABEL: func @largest_
! CHECK-NOT:     allocate
! CHECK:         array_loop ordered {{[^ ]+}} < 50000000
! CHECK:           call @f_
real function largest()
  largest = maxval([(f(i), i = 1, 50000000)])
end function

! SPREAD would repeat each sum.
! CHECK-LABEL: func @centred_
! CHECK:         buffer_alloc temporary {{.*}} name="the result of sum"
subroutine centred(u)
  real :: u(:, :)
  u = u - spread(sum(u, 1), 1, size(u, 1))
end subroutine

! A transposed operand is not copied, and a product with a vector needs no storage at all.
! CHECK-LABEL: func @multiplied_
! CHECK:         buffer_alloc temporary {{.*}} name="the result of matmul"
! CHECK:         {{^ *}}matmul
! CHECK-NOT:     {{^ *}}matmul
! CHECK:         return
subroutine multiplied(a, b, c, x, y)
  real :: a(:, :), b(:, :), c(:, :), x(:), y(:)
  c = matmul(transpose(a), b)
  x = matmul(a, y)
end subroutine

! CHECK-LABEL: func @measured_
! CHECK-NOT:     array_loop
! CHECK:         return
integer function measured(a, b)
  real :: a(:, :), b(:, :)
  measured = size(matmul(a, b) + exp(b))
end function
