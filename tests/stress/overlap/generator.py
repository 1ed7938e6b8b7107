"""Draws a whole case: its variables, its statements and what it must print."""

import math
import re

from ..program import Case, module
from ..values import PRIME, Array, Invalid, Shape, commas, flat, indent, need
from .kinds import RANKS, SETUPS, STATEMENTS
from .machine import Stmt, Variable, concatenate, sequence
from .statements import Statements


class OverlapGenerator(Statements):
    def declare(self, name: str, shape: Shape, attribute: str, pointed_to: bool = False) -> None:
        """An array of distinct values. The one called t has components x and y."""
        lower = tuple(self.rng.choice((1, 1, 1, 0, -2, 3)) for _ in shape)
        bounds = commas(f"{self.number(low)}:{self.number(low + n - 1)}" for low, n in zip(lower, shape))
        spec = ["type(pair)" if name == "t" else "integer", attribute]
        spec += ["target"] if pointed_to and attribute != "pointer" else []
        self.declarations.append(f"{', '.join(filter(None, spec))} :: "
                                 f"{name}({commas(':' * len(shape)) if attribute else bounds})")
        self.prologue += [f"allocate({name}({bounds}))"] if attribute else []
        self.epilogue += [f"deallocate({name})"] if attribute == "pointer" else []
        start, size = len(self.memory), math.prod(shape)
        self.prologue.append(f"call fill{'_pairs' if name == 't' else ''}({name}, {size}, {start})")
        for part in ("t%x", "t%y") if name == "t" else (name,):
            values = Array(shape, [(len(self.memory) + k) * 389 % PRIME for k in range(1, size + 1)])
            self.variables[part] = Variable(lower, self.allocate(values), part == name and attribute == "allocatable")

    def setup(self) -> list[str]:
        """Declares the variables; returns the statements that make aliases of the target."""
        rank = self.rng.choice(RANKS.get(self.kind, (1, 1, 1, 2, 2, 3)))
        weights = (1, 1, 2, 4, 7, 7, 7, 7) if rank < 3 else (1, 2, 5, 9, 9, 5, 1, 1)
        shape = tuple(self.rng.choices(range(8), weights, k=rank))
        shape = shape[:1] * rank if self.chance(0.5) else shape
        need(math.prod(shape) <= 125)
        flavour = self.rng.choice(("", "", "pointer", "component")) if self.kind == "mixed" else self.kind
        storage = ("", "", "", "allocatable", "allocatable", "pointer")
        self.targets = ["t%x", "t%y"] if flavour == "component" else ["a"]
        self.declare(self.targets[0][0], shape, "allocatable" if flavour == "realloc" else self.rng.choice(storage),
                     flavour == "pointer")
        self.declare("b", shape, self.rng.choice(storage))
        if flavour == "fusion":
            self.declare("w", shape, self.rng.choice(storage[:-1]))
        if "vector" in self.nested:  # a permutation of the target's first subscripts
            values = [self.variables[self.targets[0]].lower[0] + k for k in self.rng.sample(range(shape[0]), shape[0])]
            self.variables["v"] = Variable((1,), self.allocate(flat(values)))
            self.declarations.append(f"integer :: v({shape[0]})")
            self.prologue.append(f"v = {concatenate([self.number(x) for x in values])}")
            self.targets += ["v"] if rank == 1 and self.chance(0.4) else []
        aliases = []
        for name in ("p1", "p2") if flavour in ("pointer", "associate") else ():
            view = self.reference("a", self.some_shape())
            assert view.cells
            lower, bounds = self.lbound(view), ""
            if flavour == "pointer":
                self.declarations.append(f"integer, pointer :: {name}({commas(':' * len(lower))})")
                if self.chance(0.3):
                    lower = tuple(self.rng.randint(-2, 3) for _ in lower)
                    bounds = f"({commas(f'{low}:' for low in lower)})"
            self.variables[name] = Variable(lower, view.cells())
            aliases.append(f"{name}{bounds} => {view}")
        self.targets += ["p1", "p2"] * 2 if aliases else []
        return [f"associate ({', '.join(aliases)})"] if flavour == "associate" else aliases

    def body(self) -> list[str]:
        """Draws one to four statements and leaves the machine in the state that follows them."""
        trips, control = self.loop("i", self.rng.randint(1, 3), ",") if self.chance(0.3) else ([0], "")
        memory, variables, ranges = self.memory, self.variables, self.ranges

        def replay(statements: list[Stmt], values: list[int]) -> None:
            self.memory, self.variables = list(memory), dict(variables)
            for i in values:
                sequence(statements).run([({"i": i}, None)])
        body: list[Stmt] = []
        for _ in range(self.rng.choice((1, 1, 2) if self.kind == "fusion" else (1, 1, 2, 2, 3, 4))):
            known, kind = len(self.procedures), "section"
            if self.kind in SETUPS and self.chance(0.5):
                kind = self.rng.choice(("stencil", "where", "forall", "call"))
            elif self.kind in STATEMENTS and (not body or self.chance(0.8)):
                kind = self.kind
            for _ in range(200):
                self.ranges, self.left, self.shrink = dict(ranges), None, False
                replay(body, trips[:1])  # draw against the shapes that the statement first meets
                try:
                    candidate = self.statement(kind)
                    need(sum(map(len, candidate.lines)) < 700)
                    replay(body + [candidate], trips)
                except Invalid:
                    del self.procedures[known:]
                else:
                    body.append(candidate)
                    break
        need(body)
        replay(body, trips)
        lines = sequence(body).lines
        return [f"do {control}", *indent(lines), "end do"] if control else lines

    def case(self, number: int) -> Case:
        statements = self.setup() + self.body() + (["end associate"] if self.kind == "associate" else [])
        hidden = {"p1", "p2", "w" if self.chance(0.6) else ""}  # a dead work array may be contracted
        prints = [f"print '(a,i0)', 'case ', {number}"]
        expected: list[int] = []
        for name, var in self.variables.items():
            if var.allocatable:
                prints.append(f"print '(*(i0,1x))', lbound({name}), shape({name})")
                expected += self.lbound(self.whole(name)) + var.cells.shape
            if name not in hidden:
                prints.append(f"print '(*(i0,1x))', {name}")
                expected += self.load(var.cells).data
        contained = [line for procedure in self.procedures for line in procedure]
        lines = ["integer :: i, j, k, q", *self.declarations, *self.prologue, *statements, *prints, *self.epilogue]
        dummies = sorted(set(re.findall(r"\b[nm]\d+\b", " ".join(lines + contained))))
        # z is zero. Distinct multiples of it hide even the differences between the arguments.
        actuals = [f"{name.replace('m', '-').lstrip('n')}+{k}*z" for k, name in enumerate(dummies, 1)]
        source = [f"subroutine case{number}({', '.join(dummies)})  ! {self.kind}",
                  *indent([f"integer, intent(in) :: {', '.join(dummies)}"] if dummies else []), *indent(lines),
                  *(["contains", *indent(contained)] if contained else []), "end subroutine"]
        return Case(number, self.kind, [], module(f"case{number}_module", ["use support"], source),
                    [f"call case{number}({', '.join(actuals)})"], expected)
