"""Draws a whole case: its grids, where they are stored, the time loop, and what is printed after it."""

import math
import random

from ..program import Case, module
from ..values import PRIME, Shape, commas, indent
from .grids import MODULUS, Grid, Step, steps
from .library import FIELD_ASSIGNMENT, FIELD_DECLARATIONS, FIELD_PROCEDURES
from .statements import Statements

KINDS = ("chain", "pieces", "masks", "inlining", "operators", "shrinking")
# The range of each extent. Some exceed a strip of 2048 bytes, in a column or only over several.
SHAPES = [[(5, 12)], [(600, 3000)], [(600, 3000)], [(5, 9), (5, 9)], [(5, 12), (100, 300)], [(520, 1100), (5, 7)],
          [(30, 70), (30, 70)], [(5, 20), (5, 12), (5, 12)]]
STATE_STORAGE = ("automatic", "allocated", "pointer", "module", "assumed", "explicit")
WORK_STORAGE = ("automatic", "automatic", "allocated", "assigned", "reallocated", "block")
DEFERRED = {"allocated": "allocatable", "assigned": "allocatable", "reallocated": "allocatable",
            "module": "allocatable", "pointer": "pointer"}


class Leave(Exception):
    """EXIT or CYCLE, whose keyword it carries."""


def draw_shape(rng: random.Random, spare_layers: int) -> Shape:
    *leading, last = (rng.randint(*limits) for limits in rng.choice(SHAPES))
    return (*leading, last + spare_layers)


class PipelineGenerator(Statements):
    def __init__(self, rng: random.Random, kind: str) -> None:
        self.trips, self.trip = rng.randint(1, 3), 0
        super().__init__(rng, kind, draw_shape(rng, self.trips if kind == "shrinking" else 0))
        storage = rng.choice(STATE_STORAGE)
        self.state = [self.grid(name, storage, True) for name in "uv"]
        self.work = [self.grid(f"w{n}", rng.choice(WORK_STORAGE), False) for n in range(1, rng.randint(2, 5))]
        if self.chance(0.3):
            self.state.append(self.grid("previous", rng.choice(("automatic", "allocated")), True))
        if kind == "operators":
            self.state += [self.grid(name, "field", True) for name in ("f%c", "g%c")]
            self.work[1:] = [self.grid("h%c", "field", False)]
        self.grids = list(self.state)

    def grid(self, name: str, storage: str, is_carried: bool) -> Grid:
        lower = 1 if storage in ("assigned", "field", "module") else self.rng.choice((1, 1, 1, 0, -2))
        grid = Grid(name, storage, lower, self.shape, [0] * math.prod(self.shape), is_carried=is_carried)
        if is_carried:
            grid.bound, grid.margins = MODULUS, [0] * self.rank
        return grid

    def bounds(self, grid: Grid) -> str:
        names = (self.extent_name(dim) if self.is_all_in_use(grid) else f"n{dim + 1}" for dim in range(self.rank))
        return commas(name if grid.lower == 1 else f"{grid.lower}:{name}{grid.lower - 1:+}" for name in names)

    def declaration(self, grid: Grid) -> str:
        if grid.storage == "field":
            return f"type(field) :: {grid.name.removesuffix('%c')}"
        if grid.storage in DEFERRED:
            return f"{self.type}, {DEFERRED[grid.storage]} :: {grid.name}({commas(':' * self.rank)})"
        bounds = commas([f"{grid.lower}:"] * self.rank) if grid.storage == "assumed" else self.bounds(grid)
        return f"{self.type} :: {grid.name}({bounds})"

    def allocation(self, grid: Grid) -> str:
        return f"allocate({grid.name}({self.bounds(grid)}))"

    def stored_as(self, *storage: str) -> list[Grid]:
        return [grid for grid in self.state + self.work if grid.storage in storage]

    def start(self, grid: Grid) -> str:
        seed = self.rng.randrange(PRIME)
        grid.data = [(seed + place) * 389 % PRIME % MODULUS for place in range(1, len(grid.data) + 1)]
        return f"call {self.library.use('start')}({grid.name}, size({grid.name}), {seed})"

    def leave(self) -> Step:
        """Never in the first trip, so that whatever is read after the loop has been defined."""
        keyword, limit = self.rng.choice(("exit", "cycle")), self.rng.randrange(MODULUS)

        def run() -> None:
            if self.trip > 1 and self.scalar < limit:
                raise Leave(keyword)
        return Step([f"if (trip > 1 .and. s < {limit}) {keyword}"], run)

    def interlude(self) -> Step:
        if self.chance(0.1) and not self.stored_as("reallocated"):
            return self.leave()
        if self.chance(0.15):
            return self.define(self.rng.choice(self.grids))
        step = self.reduction() if self.chance(0.3) else self.update()
        return self.conditional(step) if self.chance(0.15) else step

    def loop_body(self) -> Step:
        parts = []
        for grid in self.work:
            parts.append(self.define(grid))
            while self.chance(0.3):
                parts.append(self.interlude())
        body = steps(*parts, *(self.update() for _ in range(self.rng.randint(1, 2))),
                     *([self.interlude()] if self.chance(0.4) else []))
        fresh = self.stored_as("reallocated")
        lines = [*map(self.allocation, fresh), *body.lines, *(f"deallocate({grid.name})" for grid in fresh)]
        if locals_ := self.stored_as("block"):
            lines = ["block", *indent([*map(self.declaration, locals_), *lines]), "end block"]
        return body._replace(lines=([f"used = n{self.rank} - trip"] if self.shrinks else []) + lines)

    def run_loop(self, body: Step) -> None:
        for self.trip in range(1, self.trips + 1):
            self.extents = (*self.shape[:-1], self.shape[-1] - self.trip * self.shrinks)
            try:
                body.run()
            except Leave as leave:
                if leave.args == ("exit",):
                    return

    def is_readable_afterwards(self, grid: Grid) -> bool:
        return grid.holds(self.whole) and self.is_all_in_use(grid) and grid.storage not in ("reallocated", "block")

    def kernel(self) -> tuple[list[str], list[int]]:
        """Its declarations and statements, and what it prints."""
        lines = [self.declaration(grid) for grid in self.state + self.work if grid.storage not in ("module", "block")]
        lines += [f"{self.type} :: s", "integer :: trip, used", "s = 1"]
        lines += map(self.allocation, self.stored_as("allocated", "pointer", "module"))
        lines += [self.allocation(grid) for grid in self.state if grid.storage == "field"]
        lines += map(self.start, self.state)
        body = self.loop_body()
        self.run_loop(body)
        lines += [f"do trip = 1, {self.trips}", *indent(body.lines), "end do", "print '(i0)', int(s)"]
        shown = [grid for grid in self.state if grid.name != "previous"]
        shown += [grid for grid in self.work if self.is_readable_afterwards(grid) and self.chance(0.15)]
        lines += [f"call {self.library.use('show')}({grid.name}, size({grid.name}))" for grid in shown]
        lines += [f"deallocate({grid.name})" for grid in self.stored_as("pointer")]
        return lines, [self.scalar, *(value for grid in shown for value in grid.printed())]

    def library_module(self, name: str) -> list[str]:
        declarations = [self.declaration(grid) for grid in self.stored_as("module")]
        if self.kind == "operators":
            self.library.use("operators", FIELD_PROCEDURES)
            declarations += self.library.lines(FIELD_DECLARATIONS)
            declarations += self.library.lines(FIELD_ASSIGNMENT) if self.chance(0.2) else []
        return module(name, [], (line for lines in self.library.procedures.values() for line in lines), declarations)

    def case(self, number: int) -> Case:
        body, expected = self.kernel()
        names = [f"n{dim + 1}" for dim in range(self.rank)]
        dummies = [grid.name for grid in self.stored_as("assumed", "explicit")]
        entry = ["integer, intent(in) :: z", *(f"{self.type} :: {name}({commas(self.shape)})" for name in dummies)]
        if self.chance(0.25):
            extents = f"integer, parameter :: {', '.join(f'{name} = {n}' for name, n in zip(names, self.shape))}"
            actuals = dummies
        else:
            extents = f"integer, intent(in) :: {', '.join(names)}"
            actuals, dummies = dummies + [f"{n} + z" for n in self.shape], dummies + names
        entry += [f"print '(a,i0)', 'case ', {number}", f"call kernel({', '.join(actuals)})"]
        source = [f"subroutine kernel({', '.join(dummies)})  ! {self.kind}", *indent([extents, *body]),
                  "end subroutine", f"subroutine case{number}(z)", *indent(entry), "end subroutine"]
        library = f"library{number}"
        return Case(number, self.kind, self.library_module(library),
                    module(f"case{number}_module", [f"use {library}"], source), [f"call case{number}(z)"], expected)
