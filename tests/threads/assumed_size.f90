! A loop over an assumed-size array runs in chunks, each of which describes the array anew.
! RUN: %S/same_bits.sh %situ %s %t -O2
! RUN: %situ -O2 -fparallel --emit=llvm %s | grep situ_run_chunks
subroutine scale_columns(a, m, n)
  implicit none
  integer :: m, n, j
  real :: a(m, *)
  do j = 1, n
    a(:, j) = j*a(:, j)
  end do
end subroutine

program assumed_size
  implicit none
  real :: a(300, 400)
  a = 2
  call scale_columns(a, 300, 400)
  if (any(a(7, [1, 400]) /= [2, 800])) error stop 1
  print '(a,g0)', 'exact ', maxval(a)
end program
