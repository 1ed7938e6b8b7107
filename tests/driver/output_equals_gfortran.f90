! Where the standard leaves the form of output to the processor, situ's is gfortran's, byte for byte.
!
! RUN: gfortran %s -o %t.peer && %t.peer > %t.expected && mv records.bin %t.records
! RUN: %situ -O2 %s -o %t && %t | cmp - %t.expected && cmp records.bin %t.records
program output_equals_gfortran
  implicit none
  type :: base
    integer(2) :: counts(0:1) = [1, 2]
    character(3) :: label = 'a"b'
  end type
  type, extends(base) :: extended
    complex :: z = (1.5, -2)
  end type
  type(base) :: items(2)
  type(extended) :: item
  integer :: seed_size, i, unit, grid(-1:0, 2)
  real :: singles(3)
  real(8) :: doubles(2, 2)
  logical(1) :: flags(3)
  namelist /everything/ grid, singles, flags, items, item

  call random_seed(size=seed_size)
  call random_seed(put=[(i*i, i = 1, seed_size)])
  call random_number(singles)
  call random_number(doubles(2, :))
  call random_number(doubles(1, 1))
  call random_number(doubles(1, 2))
  grid = reshape([7, 7, 7, -8], shape(grid))
  flags = singles > 0.5

  print *
  print *, 1_1, 2_2, 3, 4_8, -0.0, 1d100, (1, 2), (3d0, 4d0), .true., 'text', '', 'more'
  print *, singles, doubles, flags, grid(0, :), -singles, items, item
  print '(3(g0, 1x), es12.3, en12.3, z9, b8.4)', singles, doubles(:, 1), singles(1), 5
  write (*, everything)

  open (newunit=unit, file='records.bin', form='unformatted', status='replace', convert='big_endian')
  write (unit) doubles, doubles(2, :), -singles, items, item
  write (unit) grid(:, 2:1)
  inquire (iolength=i) item, flags
  print *, unit, i
  close (unit)
end program
