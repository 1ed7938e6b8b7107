! Two statements that read the array they assign. `situ --explain -c smooth.f90` says what each needs.
subroutine smooth(a, idx, n)
  integer, intent(in) :: n, idx(n)
  real(8), intent(inout) :: a(n)

  a(2:n-1) = a(:n-2) + a(3:)
  a = a(idx)
end subroutine smooth
