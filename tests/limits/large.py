#!/usr/bin/env python3
"""Prints a Fortran file that is large in one respect, to test the limits and to measure how compile time grows."""

import argparse
import textwrap
from collections.abc import Callable, Iterable

DUMMIES = ["integer, intent(in) :: n", "integer, intent(inout) :: k", "real(8), intent(inout) :: a(n), b(n), x, y"]


def subroutine(body: Iterable[str], name: str = "large") -> list[str]:
    return [f"subroutine {name}(a, b, x, y, n, k)", *DUMMIES, *body, "end subroutine"]


def each(template: str, count: int) -> list[str]:
    """The lines of the template, which semicolons separate, for each i from 1 to the count."""
    return [line for i in range(1, count + 1)
            for line in template.format(i=i, before=i - 1, after=i + 1, half=i // 2).split("; ")]


def procedures(count: int) -> list[str]:
    bodies = (subroutine([f"a = a + {i}*b", f"if (k > {i}) call p{i // 2}(b, a, x, y, n, k)" if i else ""], f"p{i}")
              for i in range(count))
    return ["module large", "contains", *(line for body in bodies for line in body), "end module"]


def modules(count: int, source: str) -> list[str]:
    """A chain in which each module refers to a constant of the module that `source` numbers."""
    link = f"module m{{i}}; use m{{before}}; integer, parameter :: c{{i}} = c{source} + 1; real :: v{{i}}; end module"
    return ["module m0", "integer, parameter :: c0 = 0", "end module", *each(link, count)]


SHAPES: dict[str, Callable[[int], list[str]]] = {
    "scalar-statements": lambda n: subroutine(each("x = x*a({i}) + y; y = y - b({i})", n // 2)),
    "array-statements": lambda n: subroutine(each("a(2:) = a(:n-1) + {i}*b(2:); b = b*x + a", n // 2)),
    "work-arrays": lambda n: subroutine([*each("real(8) :: w{before}(n)", n + 1), "w0 = a",
                                         *each("w{i} = w{before}*x + b", n), f"a = w{n}"]),
    "allocatables": lambda n: subroutine(["real(8), allocatable :: u(:), v(:)", "allocate(u(n), v(n), source=x)",
                                          *each("u(2:) = u(:n-1) + {i}*v(2:); v(:) = v*x + u", n // 2), "a = v"]),
    "pointers": lambda n: subroutine(["real(8), pointer :: p(:)", "real(8), allocatable :: u(:)", "common /c/ p",
                                      "allocate(u(n), source=x)",
                                      *each("p(:) = u*{i}; u({i}) = p({i}); call elsewhere(u)", n // 3)]),
    "variables": lambda n: subroutine([*each("real(8) :: v{before}", n + 1), "v0 = x",
                                       *each("v{i} = v{before}*y + {i}", n), f"x = v{n}"]),
    "loops": lambda n: subroutine(each("do i = 1, n; a(i) = a(i) + {i}*b(i); end do", n)),
    "prints": lambda n: subroutine(each("print *, 'line {i}', x, k", n)),
    "procedures": procedures,
    "modules": lambda n: modules(n, "{before}"),
    "distant-names": lambda n: modules(n, "{half}"),
    "constant-elements": lambda n: subroutine([f"a = [{', '.join(each('{i}.5d0', n))}]"]),
    "variable-elements": lambda n: subroutine([f"a = [{', '.join(each('x*{i}', n))}]"]),
    "scalar-terms": lambda n: subroutine([f"x = {' + '.join(each('a({i})', n))}"]),
    "array-terms": lambda n: subroutine([f"a(:k) = {' + '.join(each('b({i}:k+{before})', n))}"]),
    "labels": lambda n: subroutine([*each("{i} x = x*y + {i}; if (x > a({i})) go to {after}; y = y + 1", n),
                                    f"{n + 1} continue"]),
    "tangled-labels": lambda n: subroutine(
        line for i in range(1, n + 1) for line in (f"{i} x = x*y + {i}", f"if (x > a({i})) go to {i * 389 % n + 1}")),
    "else-ifs": lambda n: subroutine(["if (x < 0) then", *each("else if (x < a({i})) then; y = y*{i}", n), "end if"]),
    "elsewheres": lambda n: subroutine(["where (a < 0)", *each("elsewhere (a < {i}); b = b*{i}", n), "end where"]),
    "forall-elsewheres": lambda n: subroutine(
        ["real(8) :: c(n, n)", "c = x", "forall (j = 1:n)", "where (a < j)",
         *each("elsewhere (a < {i}*j); c(:, j) = b*{i}", n), "end where", "end forall", "a = c(k, :)"]),
    "exits": lambda n: subroutine([*each("real(8) :: v{i}", n), *each("v{i} = a({i})", n), "do i = 1, n",
                                   *each("v{i} = v{i}*x; if (v{i} > y) exit", n), "end do",
                                   *each("b({i}) = v{i}", n)]),
    "cases": lambda n: subroutine(["select case (k)", *each("case ({i}); y = y*{i}", n), "end select"]),
    "nested-ifs": lambda n: subroutine([*each("if (x > a({i})) then; y = y*{i}", n), *each("end if", n)]),
    "nested-loops": lambda n: subroutine([*each("do i{i} = 1, k", n), "x = x*y", *each("end do", n)]),
    "implied-loops": lambda n: subroutine([f"print *, {'(' * n}x{' '.join(each(', i{i} = 1, k)', n))}"]),
    "parentheses": lambda n: subroutine([f"x = {'(y + ' * n}x{' )' * n}"]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("count", type=int)
    arguments = parser.parse_args()
    for line in SHAPES[arguments.shape](arguments.count):
        print(" &\n".join(textwrap.wrap(line, 128, break_on_hyphens=False)))


if __name__ == "__main__":
    main()
