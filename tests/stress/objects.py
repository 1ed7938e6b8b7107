"""Whole programs with objects: allocatable components, dispatch, copies and moves, and finalisers that are counted."""

import copy
import random
from collections.abc import Callable
from dataclasses import dataclass

from .program import Case, module
from .values import indent

# Values are masked, which compiles much faster than MODULO. Factors are odd, so that no bit is lost.
MODULUS = 4096
TYPES = ("base", "child", "counted", "grandchild")
PARENTS = {"child": "base", "counted": "base", "grandchild": "counted"}
OBJECTS = ("p", "q", "r", "left%item", "right%item")

# What `apply` gives, in Fortran and for the oracle.
RESULTS: dict[str, Callable[[list[int], list[int]], list[int]]] = {
    "x + self%v": lambda x, v: [a + b for a, b in zip(x, v)],
    "x(size(x):1:-1)*3 + self%v": lambda x, v: [3 * a + b for a, b in zip(x[::-1], v)],
    "cshift(x, 1) + cshift(self%v, -1)": lambda x, v: [a + b for a, b in zip(x[1:] + x[:1], v[-1:] + v[:-1])],
    "x*ior(self%v(1), 1) + sum(x)": lambda x, v: [a * (v[0] | 1) + sum(x) for a in x],
}

# It is external, so that it is compiled once, and not into each call.
RUNNER = """subroutine try_case(number, run, z, n, steps)
  use objects
  integer :: number, z, n, steps, x(n), i
  external :: run
  finalised = 0
  x = [(i, i = 1, n)]
  call run(z, n, x)
  print *, 'case', number, trace(:steps), x, finalised
end subroutine""".splitlines()


@dataclass
class Object:
    type: str
    v: list[int]


class Library:
    """The types and their procedures, which all the cases of a program share."""

    def __init__(self, rng: random.Random) -> None:
        self.overrides = {name: rng.choice(list(RESULTS)) for name in TYPES if name == "base" or rng.random() < 0.7}
        self.result = rng.choice(("integer :: y(size(x))", "integer, allocatable :: y(:)"))

    def apply(self, it: Object, x: list[int]) -> list[int]:
        owner = it.type
        while owner not in self.overrides:
            owner = PARENTS[owner]
        return [value % MODULUS for value in RESULTS[self.overrides[owner]](x, it.v)]

    def text(self) -> list[str]:
        types, procedures = [f"integer, parameter :: mask = {MODULUS - 1}", "integer :: finalised, trace(9)"], []
        for name in TYPES:
            bindings = [f"procedure :: apply => apply_{name}"] * (name in self.overrides)
            bindings += ["final :: count_it"] * (name == "counted")
            head = f"type, extends({PARENTS[name]}) :: {name}" if name in PARENTS else f"type :: {name}"
            component = "integer, allocatable :: v(:)" if name == "base" else f"integer, allocatable :: of_{name}(:)"
            types += [head, "  " + component, "contains", *indent(bindings), "end type"]
        for name, result in self.overrides.items():
            procedures += [f"function apply_{name}(self, x) result(y)", f"  class({name}), intent(in) :: self",
                           "  integer, intent(in) :: x(:)", f"  {self.result}",
                           f"  y = iand({result}, mask)", "end function"]
        procedures += ["subroutine count_it(self)", "  type(counted), intent(inout) :: self",
                       "  finalised = finalised + mask + 1 + iand(sum(self%v), mask)", "end subroutine",
                       "subroutine make(new, kind, v)", "  class(base), allocatable, intent(out) :: new",
                       "  integer, intent(in) :: kind, v(:)",
                       *(f"  if (kind == {at}) allocate({name} :: new)" for at, name in enumerate(TYPES)),
                       "  new%v = v", "end subroutine",
                       "subroutine compose(outer, inner, x)", "  class(base), intent(in) :: outer, inner",
                       "  integer, intent(inout) :: x(:)", "  x = outer%apply(inner%apply(x))", "end subroutine",
                       "function made(kind, v) result(new)", "  integer, intent(in) :: kind, v(:)",
                       "  class(base), allocatable :: new", "  call make(new, kind, v)", "end function",
                       "integer function first_of(it)", "  class(base), intent(in) :: it", "  first_of = it%v(1)",
                       "end function"]
        box = ["type :: box", "  class(base), allocatable :: item", "end type"]
        return module("objects", [], procedures, types + box) + RUNNER


class ObjectGenerator:
    def __init__(self, rng: random.Random, library: Library) -> None:
        self.rng = rng
        self.library = library
        self.n = rng.choice((1, 3, 8, 70))
        self.objects: dict[str, Object] = {}
        self.x = list(range(1, self.n + 1))
        self.finalised = 0

    def apply(self, name: str, x: list[int]) -> list[int]:
        return self.library.apply(self.objects[name], x)

    def replace(self, name: str, new: Object | None) -> None:
        old = self.objects.pop(name, None)
        if old and old.type in ("counted", "grandchild"):
            self.finalised += MODULUS + sum(old.v) % MODULUS
        if new:
            self.objects[name] = new

    def create(self, name: str) -> list[str]:
        kind, tag = self.rng.choice(TYPES), self.rng.randrange(MODULUS)
        self.replace(name, Object(kind, [tag, *self.x[1:]]))
        if self.rng.random() < 0.5:
            lines = [f"call make({name}, {TYPES.index(kind)}{self.rng.choice(('', ' + z'))}, x)"]
        else:
            lines = [f"if (allocated({name})) deallocate({name})", f"allocate({kind} :: {name})", f"{name}%v = x"]
        return [*lines, f"{name}%v(1) = {tag}"]

    def compute(self, first: str, second: str) -> list[str]:
        # Two dispatches in a statement are compiled for each pair of types, so those forms are the rarer.
        [form] = self.rng.choices(("single", "own", "sum", "nested", "procedure"), (4, 3, 1, 1, 1))
        trips = self.rng.randint(1, 3)
        for _ in range(trips):
            if form == "sum":
                terms = zip(self.apply(first, self.x), self.apply(second, self.x[::-1]))
                self.x = [(a + b) % MODULUS for a, b in terms]
            elif form == "single":
                self.x = self.apply(first, self.x)
            elif form == "own":
                self.objects[first].v = self.apply(second, self.objects[first].v)
            else:
                self.x = self.apply(first, self.apply(second, self.x))
        line = {"sum": f"x = iand({first}%apply(x) + {second}%apply(x(n:1:-1)), mask)",
                "nested": f"x = {first}%apply({second}%apply(x))", "own": f"{first}%v = {second}%apply({first}%v)",
                "single": f"x = {first}%apply(x)", "procedure": f"call compose({first}, {second}, x)"}[form]
        return [line] if trips == 1 else [f"do i = 1, {trips}", "  " + line, "end do"]

    def select(self, name: str) -> list[str]:
        exact, wide, it = self.rng.choice(TYPES), self.rng.choice(("base", "counted")), self.objects[name]
        if it.type == exact:
            it.v = it.v[:1] + it.v[:-1]
        elif wide == "base" or it.type in ("counted", "grandchild"):
            self.x = self.apply(name, self.x)
        return [f"select type (it => {name})", f"type is ({exact})", "  it%v(2:) = it%v(:n-1)", f"class is ({wide})",
                "  x = it%apply(x)", "end select"]

    def use_result(self, target: str) -> list[str]:
        """F2018 7.5.6.3: a function's result is finalised once, after the construct that refers to it."""
        kind, form = self.rng.choice(TYPES), self.rng.choice(("assign", "argument", "condition"))
        result = f"made({TYPES.index(kind)}{self.rng.choice(('', ' + z'))}, x)"
        it = self.objects["result"] = Object(kind, self.x[:])
        if form == "assign":
            self.replace(target, copy.deepcopy(it))
            lines = [f"{target} = {result}"]
        elif form == "argument":
            self.x = [(self.x[0] + it.v[0]) % MODULUS, *self.x[1:]]
            lines = [f"x(1) = iand(x(1) + first_of({result}), mask)"]
        else:
            self.x = [(self.x[0] + self.finalised) % MODULUS, *self.x[1:]]
            lines = [f"if (first_of({result}) >= 0) x(1) = iand(x(1) + finalised, mask)"]
        self.replace("result", None)
        return lines

    def statement(self) -> list[str]:
        rng = self.rng
        target = rng.choice(OBJECTS)
        sources = [name for name in self.objects if name != target]
        form = rng.choice(("create", "assign", "move", "free", "boxes", "block", "select", "compute", "compute",
                           "result"))
        if form == "result":
            return self.use_result(target)
        if form == "create" or not sources:
            return self.create(target)
        source = rng.choice(sources)
        if form == "assign":
            self.replace(target, copy.deepcopy(self.objects[source]))
            return [f"{target} = {source}"]
        if form == "move":
            self.replace(target, self.objects.pop(source))
            return [f"call move_alloc({source}, {target})"]
        if form == "free":
            self.replace(source, None)
            return [f"deallocate({source})"]
        if form == "boxes":
            self.replace("left%item", copy.deepcopy(self.objects.get("right%item")))
            return ["left = right"]
        if form == "block":
            self.objects["twin"] = copy.deepcopy(self.objects[source])
            self.x = self.apply("twin", self.x)
            self.replace("twin", None)
            return ["block", "  class(base), allocatable :: twin", f"  allocate(twin, source={source})",
                    "  x = twin%apply(x)", "end block"]
        return self.select(source) if form == "select" else self.compute(source, rng.choice(list(self.objects)))

    def case(self, number: int) -> Case:
        body: list[str] = []
        expected: list[int] = []
        for _ in range(self.rng.randint(4, 9)):
            body += [*self.statement(), f"trace({len(expected) + 1}) = finalised"]
            expected += [self.finalised]
        for name in OBJECTS:
            self.replace(name, None)
        dummy = self.rng.choice(("x", "x", "outer"))
        if dummy != "x":
            body = ["integer :: x(n)", f"x = {dummy}", *body, f"{dummy} = x"]
        declarations = ["integer, intent(in) :: z, n", f"integer, intent(inout) :: {dummy}(n)",
                        "class(base), allocatable :: p, q, r", "type(box) :: left, right", "integer :: i"]
        procedure = [f"subroutine case{number}(z, n, {dummy})", *indent(declarations + body), "end subroutine"]
        source = module(f"case{number}_module", ["use objects"], procedure)
        calls = [f"call try_case({number}, case{number}, z, z + {self.n}, {len(expected)})"]
        return Case(number, "objects", self.library.text(), source, calls, [*expected, *self.x, self.finalised])
