"""The module procedures that a case may call: the Fortran of each, and its meaning."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from ..values import PRIME, commas
from .grids import MODULUS, MOST_VALUES_PRINTED, Values


class LineFunction(NamedTuple):
    """A function of one array that treats each line along one dimension alike. x[s] has s as that subscript."""
    body: str
    meaning: Callable[[Values], Values]
    growth: int


def smoothed(x: Values) -> Values:
    return x[:1] + [a - b + c for a, b, c in zip(x, x[1:], x[2:])] + x[1:][-1:]


def differences(x: Values) -> Values:
    return [a - b for a, b in zip(x[1:] + x[:1], x[-1:] + x[:-1])]


def running_maxima(x: Values) -> Values:
    return list(itertools.accumulate(x, lambda best, value: max(best - 1, value)))


LINE_FUNCTIONS = {
    "smooth": LineFunction("r[1] = x[1]; r[n] = x[n]; r[2:n-1] = x[:n-2] - x[2:n-1] + x[3:]", smoothed, 3),
    "periodic": LineFunction("r = cshift(x, 1, {dim}) - cshift(x, -1, {dim})", differences, 2),
    "forward": LineFunction("r = 0; r[:n-1] = x[2:] - x[:n-1]", lambda x: [b - a for a, b in zip(x, x[1:])] + [0], 2),
    "staged": LineFunction("t = 2*x; r = t + x; r[2:] = r[2:] - t[:n-1]",
                           lambda x: [3 * a - 2 * b for a, b in zip(x, [0] + x)], 5),
    "mirror": LineFunction("do i = 1, n; r[i] = x[n+1-i]; end do", lambda x: x[::-1], 1),
    "sweep": LineFunction("r = x; do i = 2, n; r[i] = max(r[i-1] - 1, r[i]); end do", running_maxima, 1),
}

# Library.words fills in the braces.
PROCEDURES = {
    "start": f"""subroutine start(x, n, seed); integer, intent(in) :: n, seed; {{type}}, intent(out) :: x(n)
        integer :: i; do i = 1, n; x(i) = modulo(modulo((seed + i)*389, {PRIME}), {MODULUS}); end do; end subroutine""",
    "show": f"""subroutine show(x, n); integer, intent(in) :: n; {{type}}, intent(in) :: x(n); integer(8) :: i, total
        total = 0; do i = 1, n; total = total + int(x(i), 8)*(modulo(i*i, {PRIME}_8) + 1); end do
        if (n <= {MOST_VALUES_PRINTED}) print '(*(i0,1x))', int(x)
        if (n > {MOST_VALUES_PRINTED}) print '(i0)', total; end subroutine""",
    "bend": """elemental function bend(x, y) result(r); {type}, intent(in) :: x, y; {type} :: r
        if (x > y) then; r = x - y; else; r = x + 2*y; end if; end function""",
    "lifted": """function lifted(x) result(r); {type}, intent(in) :: x({colons}); {type} :: r({sizes})
        r = x; r = r + u({second}); end function""",
    "produce": """subroutine produce(r, x); {type}, intent(out) :: r({colons}); {type}, intent(in) :: x({colons})
        r = 1; r = r - x; end subroutine""",
    "deduct": """subroutine deduct(r, x); {type}, intent(inout) :: r({colons}); {type}, intent(in) :: x({colons})
        r = r + 1; r = modulo(r - x, {modulus}); end subroutine""",
}

FIELD_DECLARATIONS = """type field; {type}, allocatable :: c({colons}); end type
    interface operator(+); module procedure add; end interface
    interface operator(-); module procedure subtract; end interface
    interface operator(*); module procedure multiply, scale_field; end interface"""
FIELD_ASSIGNMENT = "interface assignment(=); module procedure assign_field; end interface"
FIELD_PROCEDURES = """pure function add(x, y) result(r); type(field), intent(in) :: x, y; type(field) :: r
    r%c = x%c + y%c; end function
    pure function subtract(x, y) result(r); type(field), intent(in) :: x, y; type(field) :: r
    allocate(r%c, source=x%c); r%c({colons}) = r%c - y%c; end function
    pure function multiply(x, y) result(r); type(field), intent(in) :: x, y; type(field) :: r
    allocate(r%c, mold=x%c); r%c = x%c*y%c; end function
    pure function scale_field(a, x) result(r); integer, intent(in) :: a; type(field), intent(in) :: x; type(field) :: r
    r%c = a*x%c; end function
    pure function wrap(x) result(r); type(field), intent(in) :: x; type(field) :: r
    r%c = modulo(x%c, {modulus}); end function
    subroutine assign_field(r, x); type(field), intent(inout) :: r; type(field), intent(in) :: x
    r%c = x%c; end subroutine"""


class Library:
    """Collects the procedures that one case calls."""

    def __init__(self, element_type: str, rank: int, modulus: str) -> None:
        self.rank = rank
        self.words = {"type": element_type, "colons": commas(":" * rank), "second": commas("2" * rank),
                      "sizes": commas(f"size(x,{dim + 1})" for dim in range(rank)), "modulus": modulus}
        self.procedures: dict[str, list[str]] = {}

    def lines(self, template: str) -> list[str]:
        return [part.strip() for line in template.format(**self.words).splitlines() for part in line.split(";")]

    def use(self, name: str, template: str | None = None) -> str:
        self.procedures[name] = self.lines(template or PROCEDURES[name])
        return name

    def line_function(self, name: str, dim: int, allocates: bool) -> str:
        body = LINE_FUNCTIONS[name].body.format(dim=dim + 1)
        body = body.replace("[", "(" + ":," * dim).replace("]", ",:" * (self.rank - dim - 1) + ")")
        result = "{type}, allocatable :: r({colons}); allocate(r({sizes}))" if allocates else "{type} :: r({sizes})"
        name += f"{'_allocated' if allocates else ''}{dim + 1}"
        return self.use(name, f"""pure function {name}(x) result(r); {{type}}, intent(in) :: x({{colons}})
            {{type}} :: t({{sizes}}); integer :: i, n; {result}; n = size(x, {dim + 1}); {body}; end function""")

    def field_function(self, function: str) -> str:
        return self.use(f"field_{function}", f"""pure function field_{function}(x) result(r)
            type(field), intent(in) :: x; type(field) :: r; r%c = {function}(x%c); end function""")
