! The procedures for defined input/output have fixed characteristics, and each serves one kind of statement.
module faults
  type box
    integer, allocatable :: n
  end type
  interface write(formatted)      ! error: 'short' must be a subroutine with six arguments
    module procedure short
  end interface
  interface read(unformatted)     ! error: 'short' must take first a scalar of derived type with INTENT(INOUT)
    module procedure short
  end interface
  interface write(binary)         ! error: either FORMATTED or UNFORMATTED
    module procedure short
  end interface
  interface write(unformatted)    ! error: 'exact' must declare its first argument with CLASS
    module procedure exact
  end interface
  type bound
  contains
    procedure :: fixed
    generic :: write(unformatted) => fixed   ! error: 'fixed' must take IOMSG as a CHARACTER(*) scalar
  end type
contains
  subroutine short(x, unit, iostat, iomsg)
    class(box), intent(in) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
  end subroutine
  subroutine exact(x, unit, iostat, iomsg)
    type(box), intent(in) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
  end subroutine
  subroutine fixed(x, unit, iostat, iomsg)
    class(bound), intent(in) :: x
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(9), intent(inout) :: iomsg
  end subroutine
  subroutine uses(x, y)
    type(box) :: x
    class(bound) :: y
    read *, x                     ! error: has pointer or allocatable components
    print *, y                    ! error: a polymorphic item cannot be read or written without defined I/O
    write (1) y
  end subroutine
  pure subroutine to_text(x, text)
    type(box), intent(in) :: x
    character(*), intent(out) :: text
    write (text, *) x             ! error: 'short' is not pure
  end subroutine
end module
