! No size of local, automatic array, result or temporary overflows a small stack, nor does a loop make the stack grow.
! RUN: for level in -O0 -O3; do %situ $level %s -o %t && (ulimit -s 256; %t) || exit 1; done
program small_stack
  implicit none
  integer :: step
  if (total(1000000) /= 3000000) error stop 1
  do step = 1, 100000
    block
      integer :: work(50 + mod(step, 7))
      character(size(work)) :: text
      write (text, *) step
      read (text, *) work(1)
      if (work(1) /= step) error stop 2
    end block
  end do
contains
  function ones(n)
    integer, intent(in) :: n
    integer :: ones(n)
    ones = 1
  end function

  integer function total(n)
    integer, intent(in) :: n
    integer :: fixed(1000000), automatic(n)
    fixed = ones(n)
    automatic = fixed(fixed) + ones(n)
    automatic = automatic(automatic) + fixed
    total = sum(automatic)
  end function
end program
