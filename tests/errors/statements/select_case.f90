! Cases are constants of the selector's type that do not overlap.
subroutine cases(n, x, word)
  integer :: n
  real :: x
  character(*) :: word
  select case (n)
  case (1:5)
  case (5) ! error: overlaps an earlier one
  case ('a') ! error: a scalar of the selector's type
  case (n) ! error: must be a constant expression
  case (9:7, 8)
  case default
  case default ! error: already a CASE DEFAULT
  end select
  select case (word)
  case ('a')
  case ('a  ') ! error: overlaps an earlier one
  end select
  select case (x) ! error: needs a scalar integer, logical or string
  case (1)
  end select
end subroutine
