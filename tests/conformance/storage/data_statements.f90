! F2018 8.6.7: DATA pairs objects with values in array element order, converting each value as assignment does.
program data_statements
  implicit none
  type :: item
    integer :: key
    real :: weights(2)
    character(3) :: name
  end type
  integer, parameter :: three = 3
  integer :: i, j, whole(2, 3), triangle(3, 3), section(-2:5), bits, late
  real :: converted(2)
  character(6) :: text, names(2)
  complex :: z
  logical :: flags(2)
  type(item) :: items(2), single
  integer, pointer :: nowhere, somewhere
  integer, target, save :: place
  data whole /1, 2, three*7, -4/, converted /1, 2.5d0/
  data ((triangle(i, j), i = 1, j), j = 1, 3) /1, 2, 3, 4, 5, 6/
  data section(4:-2:-2) /1, 2, 0*9, 3, 4/, section(5) /5/
  data text(1:2), text(3:) /'abc', 'x'/, names /2*'same'/
  data z, flags, bits /(1, -2), .true., .false., z'1f'/
  data items%key /10, 20/, (items(i)%weights, i = 1, 2) /1., 2., 3., 4./, items(2)%name(2:3) /'yz'/
  data single /item(1, [2., 3.], 'one')/, nowhere /null()/, somewhere /place/

  if (any(whole /= reshape([1, 2, 7, 7, 7, -4], [2, 3])) .or. any(converted /= [1.0, 2.5])) error stop 1
  if (triangle(1, 2) /= 2 .or. triangle(2, 2) /= 3 .or. triangle(3, 3) /= 6) error stop 2
  if (any(section(-2:4:2) /= [4, 3, 2, 1]) .or. section(5) /= 5) error stop 3
  if (text /= 'abx' .or. any(names /= 'same')) error stop 4
  if (z /= (1, -2) .or. .not. flags(1) .or. flags(2) .or. bits /= 31) error stop 5
  if (any(items%key /= [10, 20]) .or. items(2)%weights(1) /= 3 .or. items(2)%name(2:) /= 'yz') error stop 6
  if (single%weights(2) /= 3 .or. single%name /= 'one' .or. associated(nowhere)) error stop 7
  if (late /= 11) error stop 8
  if (.not. associated(somewhere, place)) error stop 9
  data late /11/
end program
