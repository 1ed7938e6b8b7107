! -fsanitize=address finds accesses that no bounds check can, in each kind of storage, and leaves a right program alone.
! RUN: unset ASAN_OPTIONS
! RUN: for level in -O2 -O0; do %situ $level -g -fsanitize=address %s -o %t && %t right && \
! RUN:   not %t heap 2>&1 | FileCheck %s -DKIND=use-after-poison && \
! RUN:   not %t freed 2>&1 | FileCheck %s -DKIND=heap-use-after-free && \
! RUN:   not %t static 2>&1 | FileCheck %s -DKIND=global-buffer-overflow || exit 1; done
! RUN: not %t stack 2>&1 | FileCheck %s -DKIND=stack-buffer-overflow
! CHECK: AddressSanitizer: [[KIND]]
! CHECK: address_sanitizer.f90:[[@LINE+4]]
subroutine store(a, i)
  real, volatile :: a(*)
  integer :: i
  a(i) = 1
end subroutine

subroutine on_the_stack(n)
  real :: small(8)
  call store(small, n)
end subroutine

real, allocatable :: large(:), kept(:)
real, pointer :: first(:), second(:)
real, save :: fixed(100)
character(9) :: fault
integer :: status
call get_command_argument(1, fault)
allocate (large(100000), first(100000), kept(10), source=0.)
second => first
if (fault == 'freed') deallocate (first)
call store(second, 1)
call store(large, size(large) + merge(1, 0, fault == 'heap'))
call store(fixed, size(fixed) + merge(1, 0, fault == 'static'))
call on_the_stack(8 + merge(1, 0, fault == 'stack'))
deallocate (second, stat=status)
if (status /= 0) error stop
end
