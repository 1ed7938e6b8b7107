! F2018 16.9: RESHAPE, SPREAD, TRANSPOSE, PACK and UNPACK, with all their optional arguments.
program rearrangements
  implicit none
  integer :: a(0:1, 3), zero, i
  zero = command_argument_count()
  a = reshape([(i + zero, i = 1, 6)], [2, 3])
  call reshapes()
  call spreads()
  call packs()
  call optional_arguments()
  call optional_arguments([0], [2, 1], [7, 8, 9])
  call strings()
contains
  subroutine expect(got, want, code)
    integer, intent(in) :: got(:), want(:), code
    if (size(got) /= size(want)) error stop code
    if (any(got /= want)) error stop code
  end subroutine

  subroutine reshapes()
    integer :: order(3)
    call expect([reshape(a, [3, 2], order=[2, 1])], [1, 3, 5, 2, 4, 6], 1)
    call expect([reshape(a(:, 3:1:-1), [3, 2])], [5, 6, 3, 4, 1, 2], 2)
    call expect(reshape(transpose(a) + 1, [4 + zero]), [2, 4, 6, 3], 3)
    call expect([reshape(a(0, :), [2, 4], -a(:, 1:1))], [1, 3, 5, -1, -2, -1, -2, -1], 4)
    call expect([reshape(a(0, :zero), [2, 2], [8, 9, 7], [2, 1])], [8, 7, 9, 8], 5)
    order = [2, 3, 1] + zero
    call expect([reshape(a, [2, 3, 2], a*10, order)], [1, 10, 2, 20, 3, 30, 4, 40, 5, 50, 6, 60], 6)
    call expect([reshape(a, [2, 1, 3], order=order)], [1, 4, 2, 5, 3, 6], 7)
    call expect(shape(reshape(a, [zero, 9])), [0, 9], 8)
    a = transpose(reshape(a, [3, 2]))
    call expect([a], [1, 4, 2, 5, 3, 6], 9)
    a = reshape(a, [2, 3], order=[2, 1])
    call expect([a], [1, 5, 4, 3, 2, 6], 10)
    a = reshape([(i, i = 1, 6)], shape(a))
  end subroutine

  subroutine spreads()
    call expect([spread(a, 1 + zero, 2)], [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6], 11)
    call expect([spread(a, 2 + zero, 2)], [1, 2, 1, 2, 3, 4, 3, 4, 5, 6, 5, 6], 12)
    call expect([spread(sum(a, 2), 2, 2)], [9, 12, 9, 12], 13)
    call expect(shape(spread(a, 3 + zero, zero - 4)), [2, 3, 0], 14)
    call expect(spread(a(1, 2), 1, 3), [4, 4, 4], 15)
  end subroutine

  subroutine packs()
    integer :: v(5)
    call expect(pack(a, a /= 3), [1, 2, 4, 5, 6], 21)
    call expect(pack(a, zero == 0), [1, 2, 3, 4, 5, 6], 22)
    call expect(pack(a, zero /= 0), [integer ::], 23)
    call expect(pack(-a, a > 4, a(0, :)), [-5, -6, 5], 24)
    call expect(pack(pack(a, a > 1), [.true., .false., .true., .true., .false.]), [2, 4, 5], 25)
    call expect([unpack([7, 8, 9], a > 4, -a)], [-1, -2, -3, -4, 7, 8], 26)
    call expect([transpose(unpack(a(1, :), mod(a, 3) == 0, 0))], [0, 2, 0, 0, 0, 4], 27)
    v = [1, 2, 3, 4, 5]
    v = unpack(v, v > 2, v(5:1:-1))
    call expect(v, [5, 4, 1, 2, 3], 28)
    v = pack(v(5:1:-1), v < 4, v)
    call expect(v, [1, 4, 5, 2, 3], 29)
    v(3:) = 2*pack(v, v < 4)
    call expect(v, [1, 4, 2, 4, 6], 30)
    if (size(pack(v, v > 3)) /= 3 .or. sum(pack(v, v > 3)) /= 14) error stop 31
  end subroutine

  subroutine optional_arguments(pad, order, vector)
    integer, intent(in), optional :: pad(:), order(2), vector(:)
    if (present(pad)) then
      call expect([reshape(a, [2, 2], pad, order)], [1, 3, 2, 4], 41)
      call expect(pack(a, a > 4, vector), [5, 6, 9], 42)
    else
      call expect([reshape(a, [2, 2], pad, order)], [1, 2, 3, 4], 43)
      call expect(pack(a, a > 4, vector), [5, 6], 44)
    end if
  end subroutine

  subroutine strings()
    character(2 + zero) :: s(3)
    s = ['ab', 'cd', 'ef']
    if (any([reshape(s // '!', [2, 2], ['pad'], [2, 1])] /= ['ab!', 'ef!', 'cd!', 'pad'])) error stop 51
    if (any(pack(s, s > 'b') /= ['cd', 'ef']) .or. len(pack(s, s > 'z')) /= 2) error stop 52
    s = unpack(s(3:1:-1), s > 'b', '--')
    if (any([spread(s, 1, 2)] /= ['--', '--', 'ef', 'ef', 'cd', 'cd'])) error stop 53
  end subroutine
end program
