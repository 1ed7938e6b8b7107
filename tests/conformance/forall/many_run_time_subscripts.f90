! Subscripts made of many run-time values give the overlap analysis a hard problem; the values must be right whether or
! not it finds a plan.
program many_run_time_subscripts
  implicit none
  integer :: t(0:5, 0:5, 0:5), old(0:5, 0:5, 0:5), want(0:5, 0:5, 0:5), z, i, j, k
  z = command_argument_count()
  t = reshape([(i, i = 1, size(t))], shape(t))
  old = t
  want = t
  do k = 2, 5
    do j = 2, 3
      if (j < k) want(2*j - 4, k - 1, j + k - 6 + 1) = old(5 - k, 6 - j, k - 2) - 2*(old(5 - k, 5 - j, 1) - old(k - 2, j, j - 2))
    end do
  end do
  call update(3 + z, 2 + 2*z, 5 + 3*z, -1 + 4*z, -4 + 5*z, -5 + 6*z, 6 + 7*z, -2 + 8*z)
  if (any(t /= want)) error stop 1
contains
  subroutine update(n3, n2, n5, m1, m4, m5, n6, m2)
    integer, intent(in) :: n3, n2, n5, m1, m4, m5, n6, m2
    forall (j = n3 - 1:n2 + 1, k = n3 - 1:n5, j < k)
      t(m4 + 2*j, m1 + k, m5 + j + k) = t(n5 - k, n6 - j, m2 + k) - 2*(t(n5 - k, n6 - 1 - j, -m1) - t(m2 + k, j, m2 + j))
    end forall
  end subroutine
end program
