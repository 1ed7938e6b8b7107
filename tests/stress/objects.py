"""Whole programs with objects: allocatable components, dispatch, copies and moves, and finalisers that are counted."""

import copy
import random
from collections.abc import Callable
from dataclasses import dataclass

from .program import Case, module
from .values import PRIME, indent

TYPES = ("base", "child", "counted", "grandchild")
PARENTS = {"child": "base", "counted": "base", "grandchild": "counted"}
OBJECTS = ("p", "q", "r", "left%item", "right%item")

# What `apply` gives, in Fortran and for the oracle.
RESULTS: dict[str, Callable[[list[int], list[int]], list[int]]] = {
    "x + self%v": lambda x, v: [a + b for a, b in zip(x, v)],
    "x(size(x):1:-1)*2 + self%v": lambda x, v: [2 * a + b for a, b in zip(x[::-1], v)],
    "cshift(x, 1) + cshift(self%v, -1)": lambda x, v: [a + b for a, b in zip(x[1:] + x[:1], v[-1:] + v[:-1])],
    "x*self%v(1) + sum(x)": lambda x, v: [a * v[0] + sum(x) for a in x],
}


@dataclass
class Object:
    type: str
    v: list[int]


class ObjectGenerator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.n = rng.choice((1, 3, 8, 70))
        self.overrides = {name: rng.choice(list(RESULTS)) for name in TYPES if name == "base" or rng.random() < 0.7}
        self.objects: dict[str, Object] = {}
        self.x = list(range(1, self.n + 1))
        self.finalised = 0

    def apply(self, name: str, x: list[int]) -> list[int]:
        owner = self.objects[name].type
        while owner not in self.overrides:
            owner = PARENTS[owner]
        return [value % PRIME for value in RESULTS[self.overrides[owner]](x, self.objects[name].v)]

    def replace(self, name: str, new: Object | None) -> None:
        old = self.objects.pop(name, None)
        if old and old.type in ("counted", "grandchild"):
            self.finalised += PRIME + sum(old.v) % PRIME
        if new:
            self.objects[name] = new

    def create(self, name: str) -> list[str]:
        kind, factor = self.rng.choice(TYPES), self.rng.randint(1, 9)
        self.replace(name, Object(kind, [factor * value % PRIME for value in self.x]))
        if self.rng.random() < 0.5:
            return [f"call make({name}, {TYPES.index(kind)}{self.rng.choice(('', ' + z'))}, {factor}*x)"]
        return [f"if (allocated({name})) deallocate({name})", f"allocate({kind} :: {name})",
                f"{name}%v = modulo({factor}*x, prime)"]

    def compute(self, first: str, second: str) -> list[str]:
        trips, form = self.rng.randint(1, 3), self.rng.choice(("sum", "nested", "own", "procedure"))
        for _ in range(trips):
            if form == "sum":
                self.x = [(a + b) % PRIME for a, b in zip(self.apply(first, self.x), self.apply(second, self.x[::-1]))]
            elif form == "own":
                self.objects[first].v = self.apply(second, self.objects[first].v)
            else:
                self.x = self.apply(first, self.apply(second, self.x))
        line = {"sum": f"x = modulo({first}%apply(x) + {second}%apply(x(n:1:-1)), prime)",
                "nested": f"x = {first}%apply({second}%apply(x))", "own": f"{first}%v = {second}%apply({first}%v)",
                "procedure": f"call compose({first}, {second}, x)"}[form]
        return [line] if trips == 1 else [f"do i = 1, {trips}", "  " + line, "end do"]

    def select(self, name: str) -> list[str]:
        exact, wide, it = self.rng.choice(TYPES), self.rng.choice(("base", "counted")), self.objects[name]
        if it.type == exact:
            it.v = it.v[:1] + it.v[:-1]
        elif wide == "base" or it.type in ("counted", "grandchild"):
            self.x = self.apply(name, self.x)
        return [f"select type (it => {name})", f"type is ({exact})", "  it%v(2:) = it%v(:n-1)", f"class is ({wide})",
                "  x = it%apply(x)", "end select"]

    def statement(self) -> list[str]:
        rng = self.rng
        target = rng.choice(OBJECTS)
        sources = [name for name in self.objects if name != target]
        form = rng.choice(("create", "assign", "move", "free", "boxes", "block", "select", "compute", "compute"))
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

    def library(self, number: int) -> list[str]:
        types, procedures = ["integer :: finalised = 0"], []
        for name in TYPES:
            bindings = [f"procedure :: apply => apply_{name}"] * (name in self.overrides)
            bindings += ["final :: count_it"] * (name == "counted")
            head = f"type, extends({PARENTS[name]}) :: {name}" if name in PARENTS else f"type :: {name}"
            component = "integer, allocatable :: v(:)" if name == "base" else f"integer, allocatable :: of_{name}(:)"
            types += [head, "  " + component, "contains", *indent(bindings), "end type"]
        shape = self.rng.choice(("integer :: y(size(x))", "integer, allocatable :: y(:)"))
        for name, result in self.overrides.items():
            procedures += [f"function apply_{name}(self, x) result(y)", f"  class({name}), intent(in) :: self",
                           "  integer, intent(in) :: x(:)", f"  {shape}", f"  y = modulo({result}, prime)",
                           "end function"]
        procedures += ["subroutine count_it(self)", "  type(counted), intent(inout) :: self",
                       "  finalised = finalised + prime + modulo(sum(self%v), prime)", "end subroutine",
                       "subroutine make(new, kind, v)", "  class(base), allocatable, intent(out) :: new",
                       "  integer, intent(in) :: kind, v(:)",
                       *(f"  if (kind == {at}) allocate({name} :: new)" for at, name in enumerate(TYPES)),
                       "  new%v = modulo(v, prime)", "end subroutine",
                       "subroutine compose(outer, inner, x)", "  class(base), intent(in) :: outer, inner",
                       "  integer, intent(inout) :: x(:)", "  x = outer%apply(inner%apply(x))", "end subroutine"]
        box = ["type :: box", "  class(base), allocatable :: item", "end type"]
        return module(f"objects{number}", ["use support, only: prime"], procedures, types + box)

    def case(self, number: int) -> Case:
        body, expected = [], []
        for _ in range(self.rng.randint(4, 9)):
            body += [*self.statement(), "print *, modulo(sum(x), prime), finalised"]
            expected += [sum(self.x) % PRIME, self.finalised]
        for name in OBJECTS:
            self.replace(name, None)
        declarations = ["integer, intent(in) :: z, n", "class(base), allocatable :: p, q, r",
                        "type(box) :: left, right", "integer :: x(n), i", "x = [(i, i = 1, n)]"]
        procedures = ["subroutine run(z, n)", *indent(declarations + body), "end subroutine",
                      f"subroutine case{number}(z)", "  integer, intent(in) :: z", f"  call run(z, z + {self.n})",
                      "  print *, finalised", "end subroutine"]
        source = module(f"case{number}_module", [f"use objects{number}"], procedures)
        calls = [f"print *, 'case {number}'", f"call case{number}(z)"]
        return Case(number, "objects", self.library(number), source, calls, [*expected, self.finalised])
