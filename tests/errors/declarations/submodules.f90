! A separate module procedure has one interface, and a definition that agrees with it.
module parent
  interface
    module subroutine typed(x)
      real :: x
    end subroutine
    module subroutine named(x)
      real :: x
    end subroutine
    module subroutine dense(x)
      real :: x(:)
    end subroutine
    pure module subroutine clean()
    end subroutine
    module subroutine labelled() bind(c)
    end subroutine
    module subroutine inherited(x)
      real :: x
    end subroutine
    subroutine outside()
    end subroutine
  end interface
end module

submodule (parent) child
  private                       ! error: allowed only in a module
contains
  module subroutine typed(x)    ! error: the type of argument 'x' differs
    integer :: x
  end subroutine
  module subroutine named(y)    ! error: the name of argument 'y' differs
  end subroutine
  module subroutine dense(x)    ! error: the CONTIGUOUS attribute of argument 'x' differs
    real, contiguous :: x(:)
  end subroutine
  module subroutine clean()     ! error: it is not pure
  end subroutine
  module subroutine labelled()  ! error: their BIND attributes differ
  end subroutine
  module procedure inherited
    real :: x                   ! error: 'x' is already declared
  end procedure
  module procedure outside      ! error: needs an interface body with the prefix MODULE
  end procedure
end submodule

submodule (nowhere) orphan      ! error: cannot find module 'nowhere'
contains
  module procedure lost
  end procedure
end submodule

module subroutine alone()       ! error: belongs in a module or a submodule
end subroutine

subroutine local()
  interface
    module subroutine inner()   ! error: belongs in an interface block of a module
    end subroutine
  end interface
end subroutine
