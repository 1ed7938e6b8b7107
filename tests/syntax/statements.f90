! The older and rarer statements, and the forms that the parser makes uniform.
! RUN: %situ --emit=ast %s | FileCheck --match-full-lines %s
blockdata setup                                   ! CHECK:      block-data setup
  implicit real*8 (a-c, z), doublecomplex (d)     ! CHECK-NEXT: implicit real*8 abcz, double-complex d
  character*(*) s, t(2)*4                         ! CHECK-NEXT: declare character** :: s, t(2)*4
  common x, y(2) /a/ z, // w                      ! CHECK-NEXT: common // x, y(2) /a/ z // w
  equivalence (p, q(1)), (r, s)                   ! CHECK-NEXT: equivalence({p, q(1)}, {r, s})
  save /a/, p                                     ! CHECK-NEXT: attribute save :: /a/, p
  parameter (n = 2)                               ! CHECK-NEXT: attribute parameter :: n = 2
  data x, (y(i), i=1,2) /1, 2*-2.0/ z/(1.,2.)/    ! CHECK-NEXT: data x, {y(i) for i = 1 to 2} /1, 2 times (- 2.0)/ z /{1., 2.}/
end block data setup

pure doubleprecision function f() bind(c)         ! CHECK-NEXT: function f double-precision pure bind(c)
  use, intrinsic :: iso_c_binding, only:          ! CHECK-NEXT: use iso_c_binding intrinsic only
  procedure(real(8)), pointer :: p => null()      ! CHECK-NEXT: procedure real(8) pointer :: p => null()
  procedure(g) q                                  ! CHECK-NEXT: procedure g :: q
  type(integer(2)) k                              ! CHECK-NEXT: declare integer(2) :: k
  namelist /a/ x, y /b/ z                         ! CHECK-NEXT: namelist /a/ x, y /b/ z
  enum, bind(c)                                   ! CHECK-NEXT: enum :: red = 1, green, blue
    enumerator :: red = 1, green
    enumerator blue
  end enum
  do 10 i = 1, 2                                  ! CHECK-NEXT: do i = 1 to 2
    do 10, j = 1, 9, 2                            ! CHECK-NEXT: do j = 1 to 9 by 2
10 x = 1                                          ! CHECK-NEXT: 10 assign x = 1
  do concurrent (integer :: i=1:n, a(i) > 0) local(t) reduce(+:s)
                                                  ! CHECK-NEXT: do-concurrent integer :: i = 1 to n when (a(i) > 0) local(t) reduce(s)
20 end do                                         ! CHECK-NEXT: 20 continue
  selectcase (i)                                  ! CHECK-NEXT: select i
  case (:1, 3)                                    ! CHECK-NEXT: when :1, 3
    goto (10, 20) i                               ! CHECK-NEXT: go-to 10 20 on i
  case default                                    ! CHECK-NEXT: otherwise
    if (x) 10, 20, 30                             ! CHECK-NEXT: arithmetic-if 10 20 30 on x
  endselect
  read 40, x                                      ! CHECK-NEXT: read(*, 40) x
  read (5, *) x                                   ! CHECK-NEXT: read(5, *) x
  rewind u + 1                                    ! CHECK-NEXT: rewind((u + 1))
  end file (u)                                    ! CHECK-NEXT: endfile(u)
  allocate (real(8) :: a(0:n), stat=k)            ! CHECK-NEXT: allocate real(8) :: a(0:n), stat=k
  error stop 1, quiet=.true.                      ! CHECK-NEXT: error-stop(1, quiet=.true.)
40 format (1x, 'a;!', /, 2(i3/), $)               ! CHECK-NEXT: 40 format(1x, 'a;!', /, 2(i3/), $)
30 end                                            ! CHECK-NEXT: 30 continue
