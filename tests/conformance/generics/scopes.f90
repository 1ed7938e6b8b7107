! A generic is sought in its own scope, then in the hosts; then its name may be an intrinsic's or a type's.
module lengths
  implicit none
  type span
    integer :: first, last
  end type
  interface span
    module procedure span_of_text
  end interface
  interface size
    module procedure size_of_span
  end interface
  interface describe
    module procedure describe, describe_real
  end interface
contains
  type(span) function span_of_text(text)
    character(*), intent(in) :: text
    span_of_text = span(1, len(text))
  end function
  integer function size_of_span(s)
    type(span), intent(in) :: s
    size_of_span = s%last - s%first + 1
  end function
  integer function describe(i)
    integer, intent(in) :: i
    describe = 1
  end function
  integer function describe_real(x)
    real, intent(in) :: x
    describe_real = 2
  end function
end module

module overrides
  implicit none
  interface describe
    module procedure describe_again
  end interface
contains
  integer function describe_again(x)
    real, intent(in) :: x
    describe_again = 3
  end function
end module

program scopes
  use lengths
  implicit none
  integer :: a(5) = 0
  if (size(span('abc')) /= 3 .or. size(span(2, 9)) /= 8 .or. size(span(last=4, first=4)) /= 1) error stop 1
  if (size(a) /= 5) error stop 2
  if (describe(0) /= 1 .or. describe(0.0) /= 2) error stop 3
  call inner()
contains
  subroutine inner()
    use overrides
    if (describe(0) /= 1 .or. describe(0.0) /= 3) error stop 4
  end subroutine
end program
