! RUN: %situ --explain=all -c %s | FileCheck %s
! RUN: %situ --explain=json -c %s | python3 -m json.tool | FileCheck %s --check-prefix=JSON
! RUN: %situ -Warray-temporaries -c %s 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=warning
! RUN: rm reasons.o; not %situ -Werror=array-temporaries -c %s 2>&1 | FileCheck %s --check-prefix=ERROR
! RUN: test ! -e reasons.o

! JSON:       "version": 1,
! JSON:       "source": "a(2:n-1) = a(:n-2) + a(3:)",
! JSON-NEXT:  "procedure": "rungs",
! JSON-NEXT:  "rung": "window",
! JSON:       "holds": "a window of a",
! JSON:       "grows": false,
! JSON:       "source": "a = merge(0.0, a, c == '\"\\\u00e9')"
! ERROR:      error: an array temporary holds the new values of a: {{.*}} [-Werror=array-temporaries]
module reasons
  implicit none
  real :: shared(1000)
contains
  subroutine rungs(a, b, u, idx, n, j, k)
    integer :: n, j, k, idx(n)
    real :: a(n), b(0:9), u(n, n)

    ! CHECK:      reasons.f90:[[@LINE+3]]:5: window: a(2:n-1) = a(:n-2) + a(3:)
    ! CHECK-NEXT:   storage: a window of a
    ! CHECK-NEXT:   reason: for n = 4, a(2) is overwritten before a(3) reads it, so stores wait 1 step
    a(2:n-1) = a(:n-2) + a(3:)

    ! CHECK:      swap: b = b(9:0:-1)
    ! CHECK-NEXT:   storage: none
    ! CHECK-NEXT:   reason: b(0) is overwritten before b(9) reads it
    b = b(9:0:-1)

    ! CHECK:      guarded: a(j:j+2) = a(k:k+2)
    ! CHECK-NEXT:   storage: none
    ! CHECK-NEXT:   reason: if {{.*}}k >= j{{.*}}, forwards; else backwards
    a(j:j+2) = a(k:k+2)

    ! CHECK:      ordered: u(2:, :) = u(:n-1, :)
    ! CHECK:        reason: run (backwards, forwards),
    u(2:, :) = u(:n-1, :)

    ! CHECK:      temporary: a = a(idx)
    ! CHECK-NEXT:   storage: the new values of a, grows with the array
    ! CHECK-NEXT:   reason: for n = 4, a(1) may be overwritten before a(2) reads it
    ! WARN:       reasons.f90:[[@LINE+1]]:5: warning: an array temporary holds the new values of a
    a = a(idx)

    ! CHECK:      temporary: call consume(a + 1)
    ! CHECK-NEXT:   storage: {{.*}}, grows with the array
    ! WARN:       reasons.f90:[[@LINE+1]]:5: warning:
    call consume(a + 1)
  end subroutine

  ! An example has the declared bounds, and values for which every operand exists.
  subroutine examples(a, b, c, n, k)
    integer :: n, k
    real :: a(n), b(k:n), c(0:)

    ! CHECK:      reason: for n = 6, k = 0, a(2) is overwritten before a(3) reads it
    ! WARN:       reasons.f90:[[@LINE+1]]:5: warning:
    a(1:n-3) = a(n-2:2:-1) + cshift(a(4-k:n-k), -1)

    ! CHECK:      reason: for k = 4, n = 5, b(4) is overwritten before b(5) reads it
    b = b(n:k:-1)

    ! CHECK:      reason: c(0) is overwritten before c(3) reads it
    c(0:3) = c(3:0:-1)

    ! CHECK:      else a temporary (an element of a may be read after it is overwritten (the subscripts are known only
    ! WARN:       reasons.f90:[[@LINE+1]]:5: warning:
    a(1:n:k) = a(n:1:-k)
  end subroutine

  subroutine remedies(t, p)
    real, target :: t(:)
    real, pointer :: p(:)

    ! CHECK:      guarded: t = p
    ! CHECK-NEXT:   storage: the new values of t, grows with the array, used only if needed at run time
    ! CHECK-NEXT:   reason: if what is read of p lies apart {{.*}} dropping TARGET or POINTER
    ! WARN:       reasons.f90:[[@LINE+1]]:5: warning: an array temporary may hold
    t = p

    ! CHECK:      temporary: shared = mean(shared)
    ! CHECK:        reason: mean may read shared after part of it is overwritten
    ! WARN:       reasons.f90:[[@LINE+1]]:5: warning:
    shared = mean(shared)
  end subroutine

  elemental real function mean(x)
    real, intent(in) :: x
    mean = (x + shared(1))/2
  end function

  subroutine quoting(a, c)
    real :: a(:)
    character(4) :: c(:)
    a = merge(0.0, a, c == '"\é')
  end subroutine
end module
