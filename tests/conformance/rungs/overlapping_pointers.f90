! Pointers and TARGET dummies may overlap in any way (F2018 15.5.2.13), and an assignment between them still uses the
! old values.
program overlapping_pointers
  implicit none
  integer, parameter :: steps(*) = [-2, -1, 1, 2]
  integer, target :: line(-40:40), plane(-12:12, -12:12)
  integer :: n, shift, across, s, t

  do n = 0, 9
    do s = 1, size(steps)
      do t = 1, size(steps)
        do shift = -20, 20
          call lines(n, steps(s), shift, steps(t))
        end do
        if (n > 4) cycle
        do shift = -2, 2
          do across = -4, 4
            call planes(n, steps(s), steps(t), shift, across)
          end do
        end do
      end do
    end do
  end do
contains
  subroutine lines(n, write_step, shift, read_step)
    integer, intent(in) :: n, write_step, shift, read_step
    integer :: want(-40:40), i

    line = [(i*i + i/3, i = -40, 40)]
    want = line
    do i = 0, n - 1
      want(i*write_step) = 3*line(i*write_step) + line(shift + i*read_step)
    end do
    call add(line(0:(n-1)*write_step:write_step), line(shift:shift+(n-1)*read_step:read_step))
    if (any(line /= want)) error stop 1

    do i = 1, n - 2
      want(i*write_step) = line(shift + (i-1)*read_step) - line(shift + (i+1)*read_step)
    end do
    call smooth(line(0:(n-1)*write_step:write_step), line(shift:shift+(n-1)*read_step:read_step))
    if (any(line /= want)) error stop 2

    do i = 0, n - 1
      want(i*write_step) = line(modulo(i + 1, n)*write_step) + line(shift + (n-1-i)*read_step)
    end do
    call rotate(line(0:(n-1)*write_step:write_step), line(shift:shift+(n-1)*read_step:read_step))
    if (any(line /= want)) error stop 3
  end subroutine

  subroutine planes(n, row_step, column_step, down, across)
    integer, intent(in) :: n, row_step, column_step, down, across
    integer :: want(-12:12, -12:12), i, j
    integer, pointer :: to(:, :), from(:, :)

    plane = reshape([(i, i = 1, size(plane))], shape(plane))
    want = plane
    do j = 0, n - 1
      do i = 0, n - 1
        want(i*row_step, j*column_step) = plane(down + i*row_step, across + j*column_step)
      end do
    end do
    to => plane(0:(n-1)*row_step:row_step, 0:(n-1)*column_step:column_step)
    from => plane(down:down+(n-1)*row_step:row_step, across:across+(n-1)*column_step:column_step)
    call copy(to, from)
    if (any(plane /= want)) error stop 4
  end subroutine

  subroutine add(to, from)
    integer, target :: to(:), from(:)
    to = 3*to + from
  end subroutine

  subroutine smooth(to, from)
    integer, target :: to(:), from(:)
    to(2:size(to)-1) = from(:size(to)-2) - from(3:)
  end subroutine

  subroutine rotate(to, from)
    integer, target :: to(:), from(:)
    to = cshift(to, 1) + from(size(from):1:-1)
  end subroutine

  subroutine copy(to, from)
    integer, pointer :: to(:, :), from(:, :)
    to = from
  end subroutine
end program
