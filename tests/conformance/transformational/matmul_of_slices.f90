! F2018 16.9.124: MATMUL of small sections of a larger array, alone, scaled and accumulated.
program matmul_of_slices
  implicit none
  real(8), allocatable :: a(:,:,:), b(:,:,:), c(:,:,:)
  integer :: n, e, i, j
  n = 4 + command_argument_count()
  allocate(a(3, 5, n), b(2, 5, n), c(3, 2, n))
  a(:,:,:) = reshape([(mod(i*i, 13), i = 1, size(a))], shape(a))
  b(:,:,:) = reshape([(mod(i*7, 11), i = 1, size(b))], shape(b))
  do e = 1, n
    c(:,:,e) = matmul(a(:,:,e), transpose(b(:,:,e)))
    c(:,:,e) = c(:,:,e) - 3*matmul(a(:,5:1:-1,e), transpose(b(:,:,1)))
    do j = 1, 2
      do i = 1, 3
        if (c(i,j,e) /= sum(a(i,:,e)*b(j,:,e)) - 3*sum(a(i,5:1:-1,e)*b(j,:,1))) error stop 1
      end do
    end do
  end do
end
