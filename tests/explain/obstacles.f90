! What keeps a temporary is named with its place. The text lists what needs storage or a guard, and counts.
! RUN: %situ -O2 --explain -c %s | FileCheck %s --implicit-check-not='in place: a = a + 1'
! RUN: %situ -O2 --explain=all -c %s | grep 'in place: a = a + 1'
! RUN: %situ -O2 --explain=json -c %s | python3 -m json.tool | FileCheck %s --check-prefix=JSON
! RUN: %situ -O2 -Warray-temporaries -c %s 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=heading
! JSON:      "source": "a = a + 1",
! JSON:      "holds": "the argument x of spread_of",
! JSON:      "conditional": false,
! JSON-NEXT: "reason": "obstacles.f90:
! WARN: warning: an array temporary holds the argument x of spread_of: obstacles.f90:
module obstacles
  implicit none
  interface
    function heading() result(v)
      real :: v(3)
    end function
    function forces(x) result(f)
      real, intent(in) :: x(:)
      real :: f(size(x))
    end function
  end interface
contains
  subroutine client(a, u, s, visit)
    real :: a(:), u(:, :), s(4)
    external :: visit
    a = a + 1
    ! CHECK:      temporary: s(1) = spread_of(exp(a))
    ! CHECK-NEXT:   storage: the argument x of spread_of, grows with the array
    ! CHECK-NEXT:   reason: obstacles.f90:[[@LINE+25]] reads it once more
    s(1) = spread_of(exp(a))
    ! CHECK: reason: it is computed from a, which obstacles.f90:[[@LINE+29]] may change before it is read
    call clear_then_sum(a, 2*a, s(2))
    ! CHECK: reason: it is passed to a procedure that is known only at run time at obstacles.f90:[[@LINE+1]]
    call visit(a + 2)
    ! CHECK: reason: it is filled by forces {{.*}} not built in a, since obstacles.f90:[[@LINE+1]] also uses a
    a = forces(a)
    ! CHECK: reason: it is passed to halves at obstacles.f90:[[@LINE+1]], which is not inlined: it is recursive
    s(3) = halves(a + 3)
    ! CHECK: reason: the matrix product at obstacles.f90:[[@LINE+1]] works on whole arrays in memory
    s(4) = maxval(matmul(u, u))
    ! CHECK:      storage: the result of heading, 12 bytes{{$}}
    a(:3) = a(:3) + heading()
    ! CHECK: statements: {{[0-9]+}}; with storage or a guard: 7; with storage that grows with the array: 6
  end subroutine

  recursive real function halves(x) result(s)
    real, intent(in) :: x(:)
    s = sum(x)
    if (size(x) > 1) s = s + halves(x(:size(x)/2))
  end function

  real function spread_of(x)
    real, intent(in) :: x(:)
    spread_of = sum((x - sum(x))**2)
  end function

  subroutine clear_then_sum(a, x, s)
    real :: a(:), s
    real, intent(in) :: x(:)
    a = 0
    s = sum(x(size(x):1:-1))
  end subroutine
end module
