! Strings of kind 4 count characters, compare by code, and are padded with blanks, as constants and at run time.
module wide_words
  implicit none
  integer, parameter :: ucs = selected_char_kind('ISO_10646')
  character(kind=ucs), parameter :: euro = char(8364, ucs), high = char(256, ucs)
  character(*, ucs), parameter :: price = ' 12' // '3'
  type :: label
    character(3, ucs) :: short = ucs_'ab'
    character(:, ucs), allocatable :: long
  end type
contains
  function doubled(text)
    character(*, ucs), intent(in) :: text
    character(2 * len(text), ucs) :: doubled
    doubled = text // text
  end function

  elemental function tail(text)
    character(*, ucs), intent(in) :: text
    character(len(text) - 1, ucs) :: tail
    tail = text(2:)
  end function

  subroutine extend(text)
    character(:, ucs), allocatable, intent(inout) :: text
    text = text // euro
    if (count_inside() /= len(text)) error stop 1
  contains
    integer function count_inside()
      count_inside = len(text)
    end function
  end subroutine

  integer function any_length(text)
    character(*, ucs) :: text(..)
    any_length = len(text)
  end function
end module

program kind_4_operations
  use wide_words
  implicit none
  character(*, ucs), parameter :: fixed = ucs_' a' // euro // ucs_'a  '
  character(6, ucs) :: text, rows(3), partial
  character(:, ucs), allocatable :: grown
  character(8) :: narrow
  class(*), allocatable :: anything
  type(label) :: tag
  integer :: i
  data partial(2:3) /'xy'/

  text = fixed
  if (ucs /= 4 .or. len(text) /= 6 .or. len(price) /= 4 .or. storage_size(text) /= 192) error stop 2
  if (len_trim(text) /= 4 .or. len_trim(fixed) /= 4 .or. len(trim(text)) /= 4) error stop 3
  if (ichar(text(3:3)) /= 8364 .or. ichar(fixed(3:3)) /= 8364) error stop 4
  if (index(text, euro) /= 3 .or. index(fixed, ucs_'a', back=.true.) /= 4) error stop 5
  if (scan(text, ucs_'za', .true.) /= 4 .or. verify(text, ucs_' a') /= 3 .or. verify(fixed, ucs_' a') /= 3) error stop 6
  if (adjustl(text) /= text(2:) .or. adjustr(text) /= ucs_'  ' // text .or. adjustr(fixed) /= adjustr(text)) error stop 7
  if (repeat(text(3:3), 2) /= repeat(euro, 2) .or. new_line(text) /= achar(10, ucs)) error stop 8

  ! Code 256 has a low byte of zero, and still follows 'z'.
  rows = [character(6, ucs) :: 'z', high, 'b']
  if (rows(2) <= rows(1) .or. high <= ucs_'z' .or. max(rows(1), rows(2)) /= high) error stop 9
  if (maxloc(rows, 1) /= 2 .or. minval(rows) /= ucs_'b' .or. findloc(rows, high, 1) /= 2) error stop 10
  rows = eoshift(rows, 1)
  rows(:)(2:3) = ucs_'pq'
  if (any(tail(rows) /= ucs_'pq') .or. len(tail(rows)) /= 5 .or. rows(3) /= ucs_' pq') error stop 11
  select case (rows(1)(1:1))
  case (ucs_'a':ucs_'z')
    error stop 12
  case (high)
  case default
    error stop 13
  end select

  narrow = 'plain'
  grown = narrow(:5)
  call extend(grown)
  if (len(grown) /= 6 .or. doubled(grown(5:)) /= ucs_'n' // euro // ucs_'n' // euro) error stop 14
  narrow = grown(2:5)
  if (narrow /= 'lain' .or. any_length(rows) /= 6 .or. partial(2:3) /= ucs_'xy') error stop 15
  rows = [narrow(1:2), narrow(3:4), '  ']
  if (rows(2) /= ucs_'in') error stop 16
  forall (i = 1:6) grown(i:i) = grown(7 - i:7 - i)
  if (grown /= euro // ucs_'nialp') error stop 17
  if (tag%short /= ucs_'ab') error stop 18
  tag = label('abcd', grown)
  if (tag%short /= ucs_'abc' .or. len(tag%long) /= 6) error stop 19
  if (any(transfer(text(2:3), [0_4]) /= [97, 8364])) error stop 20

  anything = grown
  select type (anything)
  type is (character(*))
    error stop 21
  type is (character(*, ucs))
    if (len(anything) /= 6 .or. anything /= grown) error stop 22
  class default
    error stop 23
  end select
end program
