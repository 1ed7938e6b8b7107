! RUN: %situ -O1 --explain=all -c %s | FileCheck %s --implicit-check-not='under its mask'
subroutine followed(a, b, n)
  real :: a(n), b(n)
  integer, allocatable :: k(:)
  ! CHECK: k is not stored: line [[@LINE+2]] runs under its mask
  k = pack([(i, i = 1, n)], b > 0)
  a(k) = 0
end subroutine

subroutine mask_changes(a, b, n)
  real :: a(n), b(n)
  integer, allocatable :: k(:)
  k = pack([(i, i = 1, n)], b > 0)
  b = 1
  a(k) = 0
end subroutine

subroutine only_a_part(a, b, n)
  real :: a(n), b(n)
  integer, allocatable :: k(:)
  k = pack([(i, i = 1, n)], b > 0)
  a(k(:size(k)/2)) = 0
end subroutine

subroutine beside_another(a, b, c, n)
  real :: a(n), b(n), c(:)
  integer, allocatable :: k(:)
  k = pack([(i, i = 1, n)], b > 0)
  a(k) = c
end subroutine
