! F2018 13.11: namelist input names variables, their elements, sections and components by their declared bounds, and
! namelist output can be read back.
program namelist_groups
  implicit none
  type :: cell
    integer :: counts(0:1) = 0
    character(3) :: label = ''
  end type
  type, extends(cell) :: weighted
    real(8) :: weight = 0
  end type
  integer :: n, grid(-1:0, 2:4), strided(6), status
  real, allocatable :: levels(:)
  complex :: z
  logical :: on
  character(6) :: title
  type(cell) :: cells(2)
  type(weighted) :: heavy
  character(200) :: line, page(40)
  namelist /setup/ n, grid, levels, z
  namelist /setup/ on, title, cells, heavy

  n = 1
  grid = 0
  allocate (levels(3:5), source=0.0)
  line = '&setup grid(0,3)=7 grid(-1,:)=1,2,3 levels(4)=2.5 z=(1,2) on=T title="a b" cells(2)%counts(1)=9 ' // &
         'cells(1)%label="one" heavy%weight=4 heavy%label="big" /'
  read (line, nml=setup)
  call verify_values(10)

  write (page, setup)
  call clear
  read (page, setup)
  call verify_values(20)

  line = '&setup unknown=1 /'
  read (line, setup, iostat=status)
  if (status <= 0) error stop 1

  strided = 0
  call read_dummy(strided(::2))
  if (any(strided /= [0, 0, 5, 0, 6, 0])) error stop 2
contains
  subroutine clear
    n = 0
    grid = -1
    levels = -1
    z = 0
    on = .false.
    title = ''
    cells = cell(-1, 'x')
    heavy = weighted()
  end subroutine

  subroutine verify_values(code)
    integer, intent(in) :: code
    if (n /= 1 .or. any(grid /= reshape([1, 0, 2, 7, 3, 0], [2, 3])) .or. any(levels /= [0.0, 2.5, 0.0])) error stop code
    if (z /= (1, 2) .or. .not. on .or. title /= 'a b') error stop code + 1
    if (any(cells(2)%counts /= [0, 9]) .or. any(cells%label /= ['one', '   '])) error stop code + 2
    if (heavy%weight /= 4 .or. heavy%label /= 'big') error stop code + 3
  end subroutine

  subroutine read_dummy(v)
    integer, intent(inout) :: v(0:)
    namelist /part/ v
    line = '&part v(1:2)=5,6 /'
    read (line, part)
  end subroutine
end program
