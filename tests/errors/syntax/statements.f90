! An error costs one statement. A construct whose first line is damaged still matches its END.
subroutine expressions
  x = 1 + * 2             ! error: expected an operand before '*'
  x = (1 + 2              ! error: expected ')' before the end of the statement
  x = [1, 2               ! error: expected ']'
  x =                     ! error: expected an expression
  x = a < b < c           ! error: before '<'
  x = (1, 2, 3)           ! error: an array is [a, b, c]
  x = 1 $ 2               ! error: '$' is allowed only in a comment or a string
  x = b'102'              ! error: must be among 01
  x = point.y             ! error: a component follows '%'
  _x = 1                  ! error: a name must start with a letter
  x(1 = 2                 ! error: parentheses of this statement do not balance
  x = 1 & + 2             ! error: '&' continues a statement only at the end of a line
  x = 'open               ! error: this string has no closing
end subroutine

subroutine statements
  use m, name             ! error: expected 'only:' before 'name'
  implicit real (z-a)     ! error: range of letters
  integer, savage :: i    ! error: expected an attribute before 'savage'
  real, intent(up) :: x   ! error: expected IN, OUT or INOUT
  real, save y            ! error: expected '::'
  prnit *, x              ! error: 'prnit'
  call                    ! error: expected a name
  go to 0                 ! error: a label must be between 1 and 99999
  if (x) 10, 20           ! error: needs three labels
  format (i3)             ! error: needs a label
#ifdef DEBUG              ! error: -cpp
end subroutine

subroutine recovery(a,)   ! error: expected a name before ')'
  if (a +) then           ! error: expected an operand before ')'
    do i = 1              ! error: expected ','
      select case (       ! error: expected an expression
      case (1)
      end select
    end do
  else if (a)             ! error: expected THEN
  else
  end if
end subroutine recovery
