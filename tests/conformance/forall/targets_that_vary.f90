! F2018 10.2.4.2.4: all values, and all subscripts and pointers in the variable, are evaluated before
! anything is assigned, whatever form the variable has.
module targets_that_vary_types
  implicit none
  type row
    integer, allocatable :: v(:)
  end type
  type node
    integer :: id = 0
    integer :: fixed(2) = 0
    type(node), pointer :: next => null()
    integer, pointer :: view(:) => null()
  end type
  type total
    integer :: amount
  end type
  interface assignment(=)
    module procedure from_scalar, from_vector
  end interface
contains
  elemental subroutine from_scalar(t, n)
    type(total), intent(inout) :: t
    integer, intent(in) :: n
    t%amount = t%amount + n
  end subroutine
  pure subroutine from_vector(t, v)
    type(total), intent(out) :: t
    real, intent(in) :: v(:)
    t%amount = nint(sum(v))
  end subroutine
end module

program targets_that_vary
  use targets_that_vary_types
  implicit none
  call ragged()
  call pointers()
  call substrings()
  call defined()
contains
  subroutine ragged()
    type(row) :: r(3)
    integer :: i, j
    do i = 1, 3
      r(i)%v = [(10*i + j, j = 1, 2)]
    end do
    forall (i = 1:3, j = 1:2) r(i)%v(j) = r(4 - i)%v(3 - j)
    if (any([r(1)%v, r(2)%v, r(3)%v] /= [32, 31, 22, 21, 12, 11])) error stop 1
    forall (i = 1:3) r(i)%v(:) = r(mod(i, 3) + 1)%v
    if (any([r(1)%v, r(2)%v, r(3)%v] /= [22, 21, 12, 11, 32, 31])) error stop 2
    forall (i = 1:3)
      where (r(4 - i)%v > 21) r(i)%v = -r(4 - i)%v
    end forall
    if (any([r(1)%v, r(2)%v, r(3)%v] /= [-32, -31, 12, 11, -22, 31])) error stop 3
    r(2)%v = [1, 2, 3]
    forall (i = 1:2) r(i) = r(3 - i)
    if (size(r(1)%v) /= 3 .or. any(r(2)%v /= [-32, -31])) error stop 4
  end subroutine

  subroutine pointers()
    type(node), target :: x(40)
    integer, target :: pool(80)
    integer :: i
    forall (i = 1:40)
      x(i)%id = i
      x(i)%next => x(mod(i, 40) + 1)
      x(i)%view(0:) => pool(2*i - 1:2*i)
      x(i)%view = [i, -i]
      x(i)%fixed(1 + mod(i, 2)) = i
    end forall
    if (pool(79) /= 40 .or. x(7)%view(1) /= -7 .or. any(x(3)%fixed /= [0, 3])) error stop 11
    forall (i = 1:40) x(i)%next%next => x(i)
    if (x(2)%next%id /= 1 .or. x(1)%next%id /= 40) error stop 12
    forall (i = 1:40) x(i)%next%id = x(i)%id
    if (x(1)%id /= 2 .or. x(40)%id /= 1) error stop 13
    forall (i = 1:40) x(i)%fixed = x(41 - i)%fixed(2:1:-1)
    if (any(x(38)%fixed /= [3, 0])) error stop 14
    forall (i = 2:40) x(i)%fixed(:) = x(i - 1)%fixed(1)
    if (any(x(39)%fixed /= 3) .or. any(x(40)%fixed /= 0)) error stop 15
    forall (i = 2:40) x(i)%fixed(2:) = x(i - 1)%fixed(2:) + 1
    if (any(x(40)%fixed /= [0, 4])) error stop 16
  end subroutine

  subroutine substrings()
    character(4) :: s(3)
    integer :: i
    s = ['abcd', 'efgh', 'ijkl']
    forall (i = 1:3) s(i)(i:) = s(4 - i)(:i)
    if (any(s /= ['i   ', 'eef ', 'ijab'])) error stop 21
    forall (i = 1:4) s(3)(i:i) = s(3)(5 - i:)
    forall (i = 1:4, i /= 3) s(1)(i:i) = s(3)(i:2)
    if (any(s /= ['ba  ', 'eef ', 'baji'])) error stop 22
  end subroutine

  subroutine defined()
    type(total) :: t(3)
    integer :: i
    t%amount = [1, 2, 3]
    forall (i = 1:3) t(i) = 10*t(4 - i)%amount
    if (any(t%amount /= [31, 22, 13])) error stop 31
    forall (i = 1:3) t(i) = real(t(:i)%amount)
    if (any(t%amount /= [31, 53, 66])) error stop 32
  end subroutine
end program
