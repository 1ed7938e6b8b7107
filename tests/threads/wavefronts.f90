! Nests whose loops both carry dependences give the serial results, whether or not they can run as a wavefront.
! RUN: %S/same_bits.sh %situ %s %t -O3 -march=native
! RUN: %situ -O3 -fparallel --explain=all -c %s -o %t.o 2>&1 | grep 'as a wavefront' | count 6
program wavefronts
  implicit none
  integer, parameter :: modulus = 10007
  integer, allocatable :: a(:,:), cube(:,:,:), force(:,:)
  integer :: n, m, trial
  integer, parameter :: sizes(2, 5) = reshape([300, 90, 131, 7, 257, 2, 40, 40, 0, 5], [2, 5])

  do trial = 1, size(sizes, 2)
    n = sizes(1, trial)
    m = sizes(2, trial)
    call start()
    call sweep(a)
    call report('sweep')
    call sweep_back(a)
    call report('sweep back')
    call sweep(a(1:n:2, m:1:-1))
    call report('sweep with gaps')
    call sweep_with_corners(a)
    call report('corners')
    call table(a)
    call report('table')
    call later_pairs(force)
    call report('later pairs')
    call earlier_pairs(force)
    call report('earlier pairs')
    call all_pairs(force)
    call report('all pairs')
    call sweep_cube(cube)
    call report('cube')
  end do
contains
  subroutine start()
    integer :: i
    a = reshape([(mod(i*i, 101), i = 1, n*m)], [n, m])
    cube = reshape([(mod(7*i, 103), i = 1, 9*m*m)], [9, m, m])
    force = reshape([(mod(i*i, 107), i = 1, 3*n)], [3, n])
  end

  subroutine report(what)
    character(*), intent(in) :: what
    print '(a, 1x, a, 3(1x, i0))', 'exact', what, hash(a, size(a)), hash(cube, size(cube)), hash(force, size(force))
  end

  integer function hash(values, count)
    integer, intent(in) :: count, values(count)
    integer :: i
    hash = 0
    do i = 1, count
      hash = modulo(31*hash + values(i), 1000003)
    end do
  end

  subroutine sweep(u)
    integer, intent(inout) :: u(:,:)
    integer :: i, j
    do j = 2, size(u, 2) - 1
      do i = 2, size(u, 1) - 1
        u(i,j) = mod(u(i-1,j) + 2*u(i+1,j) + 3*u(i,j-1) + 4*u(i,j+1), modulus)
      end do
    end do
  end

  subroutine sweep_back(u)
    integer, intent(inout) :: u(:,:)
    integer :: i, j
    do j = size(u, 2) - 1, 2, -1
      do i = size(u, 1) - 1, 2, -1
        u(i,j) = mod(u(i-1,j) + 2*u(i+1,j) + 3*u(i,j-1) + 4*u(i,j+1), modulus)
      end do
    end do
  end

  ! u(i+1,j-1) may lie in the next tile of the band before.
  subroutine sweep_with_corners(u)
    integer, intent(inout) :: u(:,:)
    integer :: i, j
    do j = 2, size(u, 2) - 1
      do i = 2, size(u, 1) - 1
        u(i,j) = mod(u(i-1,j) + 2*u(i+1,j-1), modulus)
      end do
    end do
  end

  subroutine table(cost)
    integer, intent(inout) :: cost(:,:)
    integer :: i, j
    do j = 2, size(cost, 2)
      do i = 2, size(cost, 1)
        cost(i,j) = min(cost(i-1,j) + 3, cost(i,j-1) + 5, cost(i-1,j-1) + mod(cost(i,j), 11))
      end do
    end do
  end

  subroutine later_pairs(f)
    integer, intent(inout) :: f(:,:)
    integer :: i, j, d(3)
    do i = 1, size(f, 2)
      do j = i + 1, size(f, 2)
        d = f(:,j) - 2*f(:,i)
        f(:,i) = mod(f(:,i) + d(3:1:-1), modulus)
        f(:,j) = mod(f(:,j) - 3*d, modulus)
      end do
    end do
  end

  subroutine earlier_pairs(f)
    integer, intent(inout) :: f(:,:)
    integer :: i, j
    do i = 2, size(f, 2)
      do j = 1, i - 1
        f(1,i) = mod(2*f(1,i) + f(1,j), modulus)
        f(1,j) = mod(f(1,j) + 3*f(1,i), modulus)
      end do
    end do
  end

  subroutine all_pairs(f)
    integer, intent(inout) :: f(:,:)
    integer :: i, j
    do i = 1, size(f, 2)
      do j = 1, size(f, 2)
        f(2,i) = mod(2*f(2,i) + f(2,j), modulus)
      end do
    end do
  end

  subroutine sweep_cube(u)
    integer, intent(inout) :: u(:,:,:)
    integer :: i, j, k
    do k = 2, size(u, 3) - 1
      do j = 2, size(u, 2) - 1
        do i = 2, size(u, 1) - 1
          u(i,j,k) = mod(u(i+1,j-1,k) + 2*u(i-1,j+1,k) + 3*u(i,j,k-1) + 4*u(i,j,k+1), modulus)
        end do
      end do
    end do
  end
end
