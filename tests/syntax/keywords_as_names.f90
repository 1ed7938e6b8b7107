! Fortran has no reserved words: each of these statements uses a keyword as a name.
! RUN: %situ --emit=ast %s | FileCheck --match-full-lines %s
module procedure                                        ! CHECK:      module procedure
  use m, only: operator(/), only, operator, assignment(=), a => b, operator(.NE.)
                                                        ! CHECK-NEXT: use m only operator(/), only, operator, assignment(=), a => b, operator(/=)
  use m, only => x                                      ! CHECK-NEXT: use m only => x
  real real                                             ! CHECK-NEXT: declare real :: real
  real(8) function(3)                                   ! CHECK-NEXT: declare real(8) :: function(3)
  integer pure                                          ! CHECK-NEXT: declare integer :: pure
  integer, intent(in out) :: in, out(:), kind = 1       ! CHECK-NEXT: declare integer intent(inout) :: in, out(:), kind = 1
  type(type) type                                       ! CHECK-NEXT: declare type(type) :: type
  type is                                               ! CHECK-NEXT: type is
  end type is
  interface operator                                    ! CHECK-NEXT: interface operator
    module procedure procedure                          ! CHECK-NEXT: specifics procedure
  end interface operator
contains                                                ! CHECK-NEXT: contains
  real function function(function) result(result)       ! CHECK-NEXT: function function(function) result result real
    if (if) then = else                                 ! CHECK-NEXT: if
                                                        ! CHECK-NEXT: when if
                                                        ! CHECK-NEXT: assign then = else
    if (1) = 2                                          ! CHECK-NEXT: assign if(1) = 2
    do: do do = do, do                                  ! CHECK-NEXT: do: do do = do to do
      end = endif                                       ! CHECK-NEXT: assign end = endif
    end do do
    do while = 1, 2                                     ! CHECK-NEXT: do while = 1 to 2
      real(8) = 3                                       ! CHECK-NEXT: assign real(8) = 3
    enddo
    where (where > 0) where = 0                         ! CHECK-NEXT: where
                                                        ! CHECK-NEXT: when (where > 0)
                                                        ! CHECK-NEXT: assign where = 0
10  format(i) = f(x)                                    ! CHECK-NEXT: 10 assign format(i) = f(x)
    print*,print                                        ! CHECK-NEXT: write(*, *) print
    type%type(1)%end => null()                          ! CHECK-NEXT: point type%type(1)%end => null()
    call call(call, if=1)                               ! CHECK-NEXT: call call(call, if=1)
    entry = class + final                               ! CHECK-NEXT: assign entry = (class + final)
    data: block                                         ! CHECK-NEXT: data: block
    end block data
  end function function
end module procedure
