! F2018 12.6.3: an array in an output list stands for its elements in array element order, a record for its
! components, and an implied DO for its items, whatever their layout in memory.
program output_lists
  implicit none
  type :: point
    integer :: tag(2)
    real(8) :: x
    character(2) :: name
  end type
  type, extends(point) :: marked
    logical :: seen
  end type
  type :: segment
    type(point) :: ends(2)
  end type
  integer, parameter :: primes(3) = [2, 3, 5]
  character(80) :: line
  integer, target :: a(0:2, 2:4), cube(2, 3, 2)
  integer, pointer :: view(:, :)
  integer, allocatable :: none(:)
  integer :: i, j, order(3)
  type(point) :: points(3)
  character(3) :: words(3)
  complex :: z(2)

  a = reshape([(i, i = 1, 9)], [3, 3])
  cube = reshape([(i, i = 1, 12)], shape(cube))
  write (line, '(*(i0))') a
  call expect('123456789', 1)
  write (line, '(*(i0))') a(1, :), a(2:0:-2, 4:2:-1)
  call expect('258976431', 2)
  write (line, '(*(i0,:,","))') cube(2:1:-1, ::2, :)
  call expect('2,1,6,5,8,7,12,11', 3)
  view => a(::2, 3:)
  write (line, '(*(i0))') view
  call expect('4679', 4)
  order = [2, 0, 2]
  write (line, '(*(i0))') a(order, 3), primes, primes(3:1:-1)
  call expect('646235532', 5)
  allocate (none(0))
  write (line, '(a,*(i0))') 'empty', none, a(1:0, :), a(:, 3:2), none + 1, 7
  call expect('empty7', 6)

  write (line, '(*(i0,:,1x))') 2*a(:, 2) + 1, transpose(a(:1, :3)), sum(a, dim=1), pack(a, a > 7)
  call expect('3 5 7 1 4 2 5 6 15 24 8 9', 7)
  write (line, '(*(i0))') ((a(i, j), j = 2, 4), i = 2, 0, -2), (a(:, j), j = 3, 2)
  call expect('369147', 8)
  if (i /= -2 .or. j /= 3) error stop 9
  write (line, '(*(i0))') (ramp(i), i = 0, 3)
  call expect('112123', 10)

  points = [(point([i, -i], i/2d0, 'p'//achar(48 + i)), i = 1, 3)]
  write (line, '(*(2i2,f4.1,a))') points(3:1:-2)
  call expect(' 3-3 1.5p3 1-1 0.5p1', 11)
  write (line, '(3f4.1,3a,3i2)') points%x, points%name(2:2), points%tag(2)
  call expect(' 0.5 1.0 1.5123-1-2-3', 12)
  write (line, '(2i2,f4.1,a,l2)') marked(point=points(2), seen=.true.)
  call expect(' 2-2 1.0p2 T', 13)
  write (line, '(*(2i2,f4.1,a))') segment(points(:2)), cshift(points(2:), 1)
  call expect(' 1-1 0.5p1 2-2 1.0p2 3-3 1.5p3 2-2 1.0p2', 14)

  words = ['one', 'two', 'six']
  write (line, '(*(a))') words, words(:)(2:1), words(2:)//'!', trim(' x ')
  call expect('onetwosixtwo!six! x', 15)
  z = [(1, -2), (3, 4)]
  write (line, '(*(f5.1))') z, conjg(z(1)), cmplx(z(2), kind=8)
  call expect('  1.0 -2.0  3.0  4.0  1.0  2.0  3.0  4.0', 16)
  write (line, '(4(i0,1x),4l1)') -huge(1_1), -huge(1_2), -huge(1), -huge(1_8), .true._1, .false._2, a(0, 2:3) > 1
  call expect('-127 -32767 -2147483647 -9223372036854775807 TFFT', 17)
  write (line, '(a,1x,a)') spelled(12), spelled(345)
  call expect('12 345', 18)
contains
  subroutine expect(text, code)
    character(*), intent(in) :: text
    integer, intent(in) :: code
    if (line /= text) error stop code
  end subroutine

  function ramp(n)
    integer, intent(in) :: n
    integer, allocatable :: ramp(:)
    integer :: k
    ramp = [(k, k = 1, n)]
  end function

  ! F2018 12.12: internal I/O may happen while another statement is in progress.
  pure function spelled(n)
    integer, intent(in) :: n
    character(:), allocatable :: spelled
    character(12) :: digits
    write (digits, '(i0)') n
    spelled = trim(digits)
  end function
end program
