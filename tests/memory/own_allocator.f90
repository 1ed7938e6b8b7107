! A program can replace the allocator. With one that counts, a temporary in a loop is seen to be allocated once.
! RUN: split-file --leading-lines %s %t
! RUN: cc -c %t/counting.c -o %t/counting.o
! RUN: %situ -O2 %t/steps.f90 %t/counting.o -o %t/run
! RUN: %t/run 10 | FileCheck %s
! RUN: %t/run 1000 | FileCheck %s
! CHECK: 3 allocated, 3 freed
//--- steps.f90
program steps
  implicit none
  real, allocatable :: a(:)
  integer, allocatable :: p(:)
  integer :: step, count, i
  character(8) :: argument
  call get_command_argument(1, argument)
  read (argument, *) count
  allocate (a(50000), p(50000))
  a = [(i, i = 1, size(a))]
  p = [(size(a) + 1 - i, i = 1, size(a))]
  do step = 1, count
    if (mod(step, 5) == 0) cycle
    a = a(p)
  end do
  if (a(1) /= 1) error stop
  deallocate (a, p)
end program
//--- counting.c
#include <stdio.h>
#include <stdlib.h>

static int allocated, freed;

void *situ_alloc(size_t size)
{
    allocated++;
    return malloc(size);
}

void *situ_realloc(void *block, size_t size)
{
    allocated += !block;
    return realloc(block, size);
}

void situ_free(void *block)
{
    freed += block != NULL;
    free(block);
}

__attribute__((destructor)) static void report(void)
{
    printf("%d allocated, %d freed\n", allocated, freed);
}
