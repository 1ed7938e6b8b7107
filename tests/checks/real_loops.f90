! -fcheck=do watches a real DO variable as it does an integer.
! RUN: %situ -O2 -w -fcheck=do %s -o %t && %t
! RUN: for fault in 1 '1 2'; do not %t $fault 2>&1; done | FileCheck %s
! CHECK: the loop variable x has been changed
! CHECK: the step of the loop is zero
do x = 1., 3., merge(0., 0.5, command_argument_count() == 2)
  call nudge(x)
end do
contains
  subroutine nudge(y)
    if (command_argument_count() == 1) y = y + 1
  end subroutine
end
