! F2018 10.2.1.3: an allocatable variable takes the shape of an array value, and any deferred length.
! A scalar value, a section and a masked assignment leave its shape alone.
program shape_and_length_follow_the_value
  implicit none
  call numbers()
  call strings(2 + command_argument_count())
contains
  subroutine numbers()
    integer, allocatable :: h(:), m(:, :)
    real, allocatable :: r(:)
    integer :: i
    h = [integer ::]
    if (.not. allocated(h) .or. size(h) /= 0) error stop 1
    do i = 1, 40
      h = [h, i]
    end do
    h = pack(h, mod(h, 10) == 0)
    if (size(h) /= 4 .or. any(h /= [10, 20, 30, 40])) error stop 2
    h = [h(4), h, h(2:1:-1)]
    if (size(h) /= 7 .or. any(h /= [40, 10, 20, 30, 40, 20, 10])) error stop 3
    h = h(2:4)/10
    m = reshape([h, -h], [3, 2])
    m = transpose(m)
    if (any(shape(m) /= [2, 3]) .or. m(2, 3) /= -3) error stop 4
    r = pack(m, m < 0)
    if (size(r) /= 3 .or. any(r /= [-1, -2, -3])) error stop 5
    h = [(h(:i), i = 1, size(h))]
    if (size(h) /= 6 .or. any(h /= [1, 1, 2, 1, 2, 3])) error stop 6
    h = h(h(4:))
    if (size(h) /= 3 .or. any(h /= [1, 1, 2])) error stop 7
    h = sum(m*m, 2)
    if (size(h) /= 2 .or. any(h /= 14)) error stop 8
    m = matmul(transpose(m), m)
    if (any(shape(m) /= 3) .or. m(3, 2) /= 12) error stop 9
    h = 3
    if (size(h) /= 2 .or. any(h /= 3)) error stop 10
  end subroutine

  subroutine strings(n)
    integer, intent(in) :: n
    character(:), allocatable :: s(:)
    character(n), allocatable :: t(:)
    s = ['ab', 'cd']
    s = s // s(2:1:-1)
    if (len(s) /= 4 .or. s(1) /= 'abcd' .or. s(2) /= 'cdab') error stop 21
    t = s
    if (len(t) /= 2 .or. any(t /= ['ab', 'cd'])) error stop 22
    s = [character(n + 3) :: s, 'z']
    if (len(s) /= 5 .or. size(s) /= 3 .or. s(3) /= 'z') error stop 23
    s(:) = 'long enough'
    if (len(s) /= 5 .or. any(s /= 'long')) error stop 24
    s = 'xy'
    if (len(s) /= 2 .or. size(s) /= 3 .or. any(s /= 'xy')) error stop 25
  end subroutine
end program
