! A loop over pairs visits just those within the cutoff, in order, and stops where it is told to: here well before its
! bound, which lies past the end of the array.
program pairs_within_a_cutoff
  implicit none
  real(8), allocatable :: r(:,:), f(:,:), expected(:,:)
  real(8) :: cutoff, d(3)
  integer :: n, i, j, k, last
  do n = 1, 200, 33
    r = reshape([(real(mod(7*k*k + k, 23), 8), k = 1, 3*n)], [3, n])
    do k = 0, 2
      cutoff = 60d0*k**5
      f = 0*r
      expected = f
      call forces(r, f, cutoff)
      do i = 1, n
        do j = 1, n
          d = r(:,i) - r(:,j)
          expected(:,i) = modulo(merge(2, 1, i /= j .and. sum(d**2) < cutoff)*expected(:,i) + &
                                 merge(d, 0*d, sum(d**2) < cutoff), 101d0)
        end do
      end do
      if (any(f /= expected)) error stop 1
    end do
    r(:,n) = 100
    last = first_far(r, n + 100000000)
    if (last /= n) error stop 2
    if (first_far(r, n - 1) /= 0) error stop 3
  end do
contains
  subroutine forces(r, f, cutoff)
    real(8), intent(in) :: r(:,:), cutoff
    real(8), intent(inout) :: f(:,:)
    real(8) :: d(3)
    integer :: i, j
    do i = 1, size(r, 2)
      do j = 1, size(r, 2)
        if (i == j) cycle
        d = r(:,i) - r(:,j)
        if (sum(d**2) < cutoff) f(:,i) = modulo(2*f(:,i) + d, 101d0)
      end do
    end do
  end subroutine

  integer function first_far(r, bound) result(j)
    real(8), intent(in) :: r(:,:)
    integer, intent(in) :: bound
    do j = 1, bound
      if (r(1,j) + r(2,j) > 150) return
    end do
    j = 0
  end function
end program
