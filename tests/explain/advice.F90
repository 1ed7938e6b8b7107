! Each temporary comes with advice, and taking all of it leaves none.
! RUN: %situ -O2 --explain -c %s | FileCheck %s
! RUN: %situ -O2 -DTAKEN -Werror=array-temporaries -c %s
! RUN: %situ --explain -DTAKEN -c %s | FileCheck %s --check-prefix=LEVEL
#ifdef TAKEN
#define ADD(text) text
#define DROP(text)
#else
#define ADD(text)
#define DROP(text) text
#endif
#define COMMA ,
module advice
  implicit none
  real :: shared(2000)
  interface
    subroutine dense(x)
      real, intent(in) :: x(*)
    end subroutine
    subroutine shaped(x)
      real, intent(in) DROP(COMMA contiguous) :: x(:)
    end subroutine
    ADD(pure) real function sample(k)
      integer, intent(in) :: k
    end function
    function produce(n) result(r)
      integer, intent(in) :: n
      real :: r(n)
    end function
#ifndef TAKEN
    real function total(x)
      real, intent(in) :: x(:)
    end function
#endif
  end interface
contains
  subroutine gaps(a, u)
    real ADD(COMMA contiguous) :: a(:)
    real :: u(9, 2000)
    ! CHECK: reason: dense at advice.F90:[[@LINE+1]] needs contiguous storage, and a may have gaps; declare a CONTIGUOUS
    call dense(a)
    ! CHECK: reason: shaped at {{.*}}, and this part of u may have gaps; a dummy of assumed shape, without CONTIGUOUS,
    call shaped(u(1, :))
  end subroutine

  subroutine column(u)
    real ADD(COMMA contiguous) :: u(:, :)
    ! CHECK: reason: unknown at {{.*}} needs contiguous storage, and u may have gaps; declare u CONTIGUOUS;
    call unknown(u(:, 2))
#ifndef TAKEN
    ! CHECK: reason: unknown at {{.*}} needs contiguous storage, and this part of u may have gaps; a dummy
    call unknown(u(2, :))
#endif
  end subroutine

  subroutine impure_elements(a, n)
    integer, intent(in) :: n
    real :: a(n)
    integer :: k
    ! CHECK: reason: advice.F90:[[@LINE+1]] calls sample, which may have side effects, {{.*}}; declare it PURE if it is
    a = a + [(sample(k), k = 1, n)]
  end subroutine

  subroutine target_destination(a, n)
    integer, intent(in) :: n
    real DROP(COMMA target) :: a(n)
    ! CHECK: reason: it is filled by produce at advice.F90:[[@LINE+2]], which is not inlined: it is an external
    ! CHECK-SAME: it is not built in a, since produce at {{.*}} may reach a without being passed it; dropping TARGET
    a = produce(n)
  end subroutine

  subroutine global_destination(ADD(shared))
    ADD(real :: shared(2000))
    ! CHECK: produce at {{.*}} may reach shared without being passed it; a local variable or a dummy would be out of its reach
    shared = produce(2000)
  end subroutine

  real function external_callee(a)
    real, intent(in) :: a(:)
    ! CHECK: reason: it is passed to total at {{.*}} it is an external procedure of another file; one in a module could
    ! LEVEL: reason: it is passed to total at {{.*}} inlining is off; it is on from -O1
    external_callee = total(2*a)
  end function

#ifdef TAKEN
  real function total(x)
    real, intent(in) :: x(:)
    total = sum(x)
  end function
#endif

  real function target_dummy(a)
    real, intent(in) :: a(:)
    ! CHECK: reason: it is passed to norm at {{.*}} a pointer may reach one of its dummies; dropping TARGET
    target_dummy = norm(2*a)
  end function

  real function norm(x)
    real, intent(in) DROP(COMMA target) :: x(:)
    norm = sum(x*x)
  end function

  subroutine overlap(a, b)
    real DROP(COMMA target) :: a(:)
    real, target :: b(:)
    ! CHECK: b may share storage with a; dropping TARGET or POINTER from one of them
    a = b
  end subroutine
end module
