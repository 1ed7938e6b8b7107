! In an explicit format, an item goes to its procedure only if it meets DT; otherwise it stands for its components
! (F2018 12.6.4.8.4). That holds through repeats, groups, reversion, and formats that are built at run time.
module pairs
  implicit none
  type pair
    integer :: i, j
  contains
    procedure, private :: put
    generic :: write(formatted) => put
  end type
contains
  subroutine put(x, unit, iotype, v_list, iostat, iomsg)
    class(pair), intent(in) :: x
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write (unit, '("<",i0,">")', iostat=iostat) x%i + x%j
  end subroutine
end module

program edit_descriptor_chooses
  use pairs
  implicit none
  type(pair) :: p(4) = [pair(1, 2), pair(3, 4), pair(0, 1), pair(2, 2)]
  character(40) :: line, lines(3), form
  write (line, '(2i2)') p(1)
  if (line /= ' 1 2') error stop 1
  write (line, '(dt,2i2,"dt)",2dt)') p
  if (line /= '<3> 3 4dt)<1><4>') error stop 2
  form = '(2(dt"a(i2"(1,2), i1, 1x, i1))'
  write (line, form) p
  if (line /= '<3>3 4<1>2 2') error stop 3
  write (line, '(ss,1p,2e9.1e1,tr1,a,bn,dt,*(i2))') (1., 2.), 'x', p(:2)
  if (line /= '   1.0E+0   2.0E+0 x<3> 3 4') error stop 4
  write (lines, '(2i1,(dt,i1))') p(1), p(2), 5, p(3), 6, p(4), 7
  if (any(lines /= ['12<7>5', '<1>6  ', '<4>7  '])) error stop 5
  write (line, '(*(dt,:,","))') p([4, 1]), pair(5, 5), (p(2))
  if (line /= '<4>,<3>,<10>,<7>') error stop 6
end program
