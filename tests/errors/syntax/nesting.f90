! END statements and construct names must match what they close.
subroutine names
  outer: do
  end do inner            ! error: this DO is named 'outer', not 'inner'
  test: if (a) then
  else other              ! error: this IF is named 'test', not 'other'
  end if                  ! error: expected the name 'test' after END IF
  block
  end block named         ! error: 'named' is not the name of this BLOCK
end subroutine different  ! error: this SUBROUTINE is named 'names'

subroutine unclosed
  do i = 1, 2
    if (a) then
  end do                  ! error: expected END IF
end subroutine

subroutine unopened
  end if                  ! error: END IF has no IF to end
  else                    ! error: ELSE is not inside any IF
end subroutine

subroutine arms
  if (a) then
  else
  else if (b) then        ! error: expected END IF
  end if
  select case (i)
    x = 1                 ! error: expected CASE
  end select
end subroutine

subroutine unlabelled
  do 10 i = 1, 2
end subroutine            ! error: expected the label 10

function wrong_end()
end subroutine            ! error: expected END FUNCTION

module component
  type t
    x = 1                 ! error: expected a component or END TYPE
  end type
end module

module no_contains
  subroutine s            ! error: expected CONTAINS
  end subroutine
end module

program deep
contains
  subroutine inner
  contains                ! error: an internal procedure cannot contain other procedures
  end subroutine
  x = 1                   ! error: only subroutines and functions can follow CONTAINS
end program

module unfinished         ! error: the file ends before END MODULE
