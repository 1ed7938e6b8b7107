! When several threads fail at once, one reports it, and what was printed before is not lost.
! RUN: %situ -O2 -fparallel -fcheck=bounds %s -o %t
! RUN: OMP_NUM_THREADS=3 not %t > %t.out 2> %t.err
! RUN: grep before %t.out && grep 'outside the bounds' %t.err | count 1
program stopping
  implicit none
  integer, allocatable :: a(:), b(:), k(:)
  allocate(a(1000000 + command_argument_count()), source=1)
  k = -a
  print *, 'before'
  b = a(k)
  print *, sum(b)
end program
