! -ffpe-trap turns the exceptions that it names, and only those, into signals: also where the compiler knows the
! operands, and on any thread. The argument picks an operation.
!
! RUN: export GFORTRAN_ERROR_BACKTRACE=0 SITU_PARALLEL_THRESHOLD=10 OMP_NUM_THREADS=2
! RUN: traps() { %situ $1 -ffpe-trap=$2 %s -o %t && for n in $3; do not --crash %t $n || return 1; done; }
! RUN: traps -O0 invalid 'a b' && %t c | FileCheck %s
! RUN: traps -O0 zero 'c d e'
! RUN: traps -O1 overflow 'f g'
! RUN: traps -O2 underflow 'h i'
! RUN: traps -O0 denormal j
! RUN: traps -O2 inexact k
! RUN: traps '-O3 -march=native -fparallel' invalid,zero,overflow,underflow,denormal 'a b c d e f g h i j l'
! RUN: %t z
! CHECK: Infinity
program floating_point_traps
  implicit none
  character :: operation
  real :: zero, large, small, denormal, many(1000)
  real(8) :: wide
  real, volatile :: result = 3
  integer :: none

  zero = 0
  none = 0
  large = huge(large)
  small = tiny(small)
  denormal = transfer(1, denormal)
  wide = 1d300
  call get_command_argument(1, operation)
  select case (operation)
  case ('a'); result = zero / zero
  case ('b'); result = int(large)
  case ('c'); result = 1 / zero
  case ('d'); result = log(zero)
  case ('e'); result = 1 / none
  case ('f'); result = large * 2
  case ('g'); result = real(wide)
  case ('h'); result = small * small
  case ('i'); result = real(1 / wide)
  case ('j'); result = denormal * 1e20
  case ('k'); result = 1 / result
  case ('l')
    many = result
    many(501) = 0
    result = sum(1 / many)
  end select
  if (result > 3) print *, result
end program
