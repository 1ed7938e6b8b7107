! F2018 15.5.2.12: an absent optional dummy that is passed to an optional argument of an intrinsic is absent there.
program absent_arguments
  implicit none
  integer :: size_of_seed, seed_size
  integer, allocatable :: width

  if (any(results() /= [2, 2, 6, 2])) error stop 1
  if (any(results(9, .true., 2) /= [9, 4, 3, 9])) error stop 2
  if (any(largest([1, 5]) /= [3, 5]) .or. any(largest([1, 5], [7, 0]) /= [7, 5])) error stop 3
  call random_seed(size=seed_size)
  call ask()
  call ask(size_of_seed)
  if (size_of_seed /= seed_size) error stop 4
  if (rotated(width) /= 6) error stop 5
  width = 2
  if (rotated(width) /= 3) error stop 6
contains
  integer function rotated(size)
    integer, allocatable, intent(in), optional :: size
    rotated = ishftc(3, 1, size)
  end function

  function results(third, back, size)
    integer, intent(in), optional :: third, size
    logical, intent(in), optional :: back
    integer :: results(4)
    results = [max(1, 2, third), index('abab', 'b', back), ishftc(3, 1, size), 2]
    if (present(third)) results(4) = third
  end function

  function largest(a, b)
    integer, intent(in) :: a(2)
    integer, intent(in), optional :: b(2)
    integer :: largest(2)
    largest = max(a, 3, b)
  end function

  subroutine ask(n, seed, text)
    integer, optional :: n, seed(:)
    character(*), optional :: text
    call random_seed(size=n, get=seed)
    call date_and_time(date=text, values=seed)
  end subroutine
end program
