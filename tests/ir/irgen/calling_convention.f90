! How dummies and results travel.
! RUN: %situ --emit=ir --passes= %s | FileCheck %s

! CHECK: func @scalars_(%n: ptr readonly size=4, %{{.*}}: f64, %name: ptr{{[^,]*}}, %t: ptr target optional size=4, %{{.*}}: i64)
subroutine scalars(n, x, name, t)
  integer, intent(in) :: n
  real(8), value :: x
  character(*) :: name
  real, optional, target :: t
end subroutine

! CHECK: func @arrays_(%{{.*}}: ptr, %{{.*}}: ref<2 x 4>, %{{.*}}: ref<1 x 4, contiguous>, %owned: ptr size=48)
subroutine arrays(explicit, assumed, dense, owned)
  real :: explicit(3), assumed(:, :)
  real, contiguous :: dense(:)
  real, allocatable :: owned(:)
end subroutine

! CHECK: func @ramp_(%{{.*}}: ref<1 x 4, contiguous> result, %n: ptr readonly size=4) pure
pure function ramp(n)
  integer, intent(in) :: n
  integer :: ramp(n)
  ramp = 0
end function

! CHECK: func @word_(%word: ptr result size=5, %{{.*}}: i64)
character(5) function word()
  word = ''
end function

! CHECK: func @small(%{{.*}}: f64, %{{.*}}: i64) -> f64, i64
function small(x) bind(c)
  type, bind(c) :: mixed
    real :: a, b, c
    integer :: n
  end type
  type(mixed), value :: x
  type(mixed) :: small
  small = x
end function

! A call with an implicit interface is direct only if it fits the function.
! CHECK-LABEL: func @implicit_calls_
! CHECK: call @elsewhere_
! CHECK: call_indirect {{.*}}@elsewhere_
subroutine implicit_calls
  call elsewhere(1)
  call elsewhere(1, 2)
end subroutine
