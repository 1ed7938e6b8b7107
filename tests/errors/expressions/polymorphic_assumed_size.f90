! F2018 15.5.2.4: the copy that a dummy of the declared type would need has no size.
module lists
  type :: item
    integer :: k
  end type
contains
  subroutine relay(items)
    class(item) :: items(*)
    call take(items(:3))
    call take(items) ! error: must be polymorphic to be given a polymorphic array of assumed size
  end subroutine

  subroutine take(items)
    type(item) :: items(*)
  end subroutine
end module
