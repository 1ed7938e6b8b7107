! Precedence, literals and constructors. The tree shows operations in (), and the source's own parentheses in {}.
! RUN: %situ --emit=ast %s | FileCheck %s
x = -a**2*b + a**-b*c                   ! CHECK:      x = ((- ((a ** 2) * b)) + ((a ** (- b)) * c))
x = a**b**c - .inv. d .Cross. e         ! CHECK-NEXT: x = (((a ** (b ** c)) - (.inv. d)) .cross. e)
x = a - b - c / d / e                   ! CHECK-NEXT: x = ((a - b) - ((c / d) / e))
x = a + -b * c                          ! CHECK-NEXT: x = (a + (- (b * c)))
x = .not. a == b // c .and. d .or. e .neqv. f
                                        ! CHECK-NEXT: x = ((((.not. (a == (b // c))) .and. d) .or. e) .neqv. f)
x = 1.eq.2                              ! CHECK-NEXT: x = (1 == 2)
x = 1..GE..5.and.1.e.2                  ! CHECK-NEXT: x = (((1. >= .5) .and. 1) .e. 2)
x = 1.D0 + 1E-3_DP + 2_8                ! CHECK-NEXT: x = ((1.d0 + 1e-3_dp) + 2_8)
x = .TRUE._1                            ! CHECK-NEXT: x = .true._1
x = Z'fF' + b"01"                       ! CHECK-NEXT: x = (#zff + #b01)
x = ascii_'It''s'(1:2) // "\n"          ! CHECK-NEXT: x = ("It's"_ascii(1:2) // "\n")
x = (1.0, -2.0) * (y)                   ! CHECK-NEXT: x = ({1.0, (- 2.0)} * {y})
x = (/(/1/)/2,(a(i)/2,i=1,n)/)//b       ! CHECK-NEXT: x = ([([1] / 2), {(a(i) / 2) for i = 1 to n}] // b)
x = a(::2, i::2, :, 1:n:2)%b            ! CHECK-NEXT: x = a(::2, i::2, :, 1:n:2)%b
x = [integer, real(i)]                  ! CHECK-NEXT: x = [integer, real(i)]
x = [character(len=*) :: 'a']           ! CHECK-NEXT: x = [character(len=*) :: "a"]
x = [double precision :: 1]             ! CHECK-NEXT: x = [double-precision :: 1]
x = (/ real*8 :: /)                     ! CHECK-NEXT: x = [real*8 :: ]
x = [point :: p]                        ! CHECK-NEXT: x = [type(point) :: p]
end
