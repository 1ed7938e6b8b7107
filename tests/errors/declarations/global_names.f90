! Global names are distinct, and an implicit interface must suit a definition in the same file.
subroutine first() bind(c, name='twin')
end subroutine

subroutine second() bind(c, name='twin') ! error: 'second' has the same global name as 'first'
  common /fill/ x ! error: has the same global name
end subroutine

subroutine fill(a)
  real :: a(:)
end subroutine

double precision function area()
  area = 1
end function

program global_names
  real :: a(3)
  call fill(a) ! error: 'fill' needs an explicit interface
  a = area() ! error: 'area' gives real(8)
end program
