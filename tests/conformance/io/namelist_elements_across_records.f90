! F2018 13.11.3.2: the values for an array section in namelist input go to its elements, also where the section is
! followed by a subscripted component.
! gfortran 16 fills the component of the first record instead.
program namelist_elements_across_records
  implicit none
  type :: inner
    integer :: a(3) = 0, m(2, -1:0) = 0, k = 0
    character(4) :: names(2) = '....'
  end type
  type :: outer
    type(inner) :: parts(2)
  end type
  type(inner) :: x(2)
  type(outer) :: y(2)
  integer :: unit, last
  namelist /group/ x, y
  open (newunit=unit, status='scratch')
  write (unit, '(a)') '&group x%a(1) = 5, 8  x(2:1:-1)%a( 3 ) = 1, 2 ! a comment', &
                      ' x(:)%m(2,-1) = 7, 7  x%names(2)(2:3) = "ab", "cd"  x(1)%m(:,0) = 3, 4', &
                      ' y%parts(2)%k = 3, 4  y(2)%parts%a(2) = 6, 9  y(:)%parts(1)%a(3) = 1, 2 /', '42'
  rewind (unit)
  read (unit, nml=group)
  read (unit, *) last
  if (any(x(1)%a /= [5, 0, 2]) .or. any(x(2)%a /= [8, 0, 1])) error stop 1
  if (any([x(1)%m, x(2)%m] /= [0, 7, 3, 4, 0, 7, 0, 0])) error stop 2
  if (any([x(1)%names, x(2)%names] /= ['....', '.ab.', '....', '.cd.'])) error stop 3
  if (any([y(1)%parts%k, y(2)%parts%k] /= [0, 3, 0, 4])) error stop 4
  if (any([y(1)%parts(1)%a, y(2)%parts(1)%a, y(2)%parts(2)%a] /= [0, 0, 1, 0, 6, 2, 0, 9, 0])) error stop 5
  if (last /= 42) error stop 6
  rewind (unit)
  write (unit, '(a)') '&group x%k = 1, 2 /'
  rewind (unit)
  read (unit, nml=group)
  read (unit, '(a)', iostat=last) x(1)%names(1)
  if (.not. is_iostat_end(last) .or. any(x%k /= [1, 2])) error stop 7
  call from_text('&group x%k = 3, 4')
  if (.not. is_iostat_end(last)) error stop 8
  call from_text('&group x%k = 5, 6 /')
  if (last /= 0 .or. any(x%k /= [5, 6])) error stop 9
contains
  subroutine from_text(text)
    character(*), intent(in) :: text
    read (text, nml=group, iostat=last)
  end subroutine
end program
