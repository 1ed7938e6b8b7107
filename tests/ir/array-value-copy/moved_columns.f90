! RUN: %situ --explain -c %s | FileCheck %s
subroutine columns(u, long, short, order, a)
  real :: u(:, :), long(64, 900), short(3, 900)
  real, allocatable :: a(:, :)
  integer :: order(900)
  ! CHECK:      saved slice: long = long(:, order)
  ! CHECK-DAG:    storage: a saved slice of long, 256 bytes
  ! CHECK-DAG:    storage: the order of the columns of long, 36000 bytes{{$}}
  long = long(:, order)
  ! CHECK:      temporary: short = short(:, order)
  short = short(:, order)
  ! CHECK:      guarded: u = u(:, order)
  ! CHECK:        reason: if a column has 256 bytes or more, a saved slice; else a temporary
  u = u(:, order)
  ! CHECK:      guarded: a = a(:, order)
  ! CHECK:        reason: if a is reallocated, in place; else if a column has 256 bytes or more, a saved slice
  a = a(:, order)
  ! CHECK:      temporary: long = 2*long(:, order)
  long = 2*long(:, order)
  ! CHECK:      temporary: long = long(64:1:-1, order)
  long = long(64:1:-1, order)
end subroutine
