! RUN: %situ -O1 --explain=all -c %s | FileCheck %s --implicit-check-not=substituted --implicit-check-not=grows,
module single_reads
contains
  real function wrapper(w, f)
    real, intent(in) :: w(:), f(:)
    wrapper = rule(w, f)
  end function

  real function rule(w, f)
    real, intent(in) :: w(:), f(:)
    real :: g(size(w))
    ! CHECK: substituted: g = f*w
    ! CHECK-NOT: temporary
    g = f*w
    rule = (g(1) + g(size(w)))/2 + sum(g(2:size(w) - 1))
  end function

  real function client(w, r)
    real, intent(in) :: w(:), r(:)
    ! CHECK: substituted: client = wrapper(w, r**2)
    client = wrapper(w, r**2)
  end function

  real function operand_changes(a, k)
    real :: a(:), g(size(a))
    g = 2*a
    a(1) = 0
    operand_changes = g(k)
  end function

  real function each_is_a_sum(u, k)
    real :: u(:, :), g(size(u, 2))
    g = sum(u, 1)
    each_is_a_sum = g(k) + sum(g)
  end function
end module
