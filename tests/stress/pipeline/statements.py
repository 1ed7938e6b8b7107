"""Draws the statements of the time loop."""

import math
import operator
from collections.abc import Callable

from ..values import indent
from .expressions import LARGEST_OPERAND, Expressions
from .grids import EXACT, INTERIOR, MODULUS, WHOLE, Box, Grid, Step, Term, Values, mapped, steps


class Statements(Expressions):
    def stored(self, grid: Grid, value: Term) -> Term:
        """What a later trip may read must keep the bound that was assumed for it."""
        value = self.within(MODULUS if grid.is_carried else LARGEST_OPERAND, value)
        grid.bound = max(grid.bound, value.bound)
        return value

    def store(self, grid: Grid, box: Box, value: Term, mask: Callable[[], Values] | None = None) -> Step:
        value = self.stored(grid, value)

        def run() -> None:
            pairs = list(zip(grid.cells(box, self.extents), value.values()))
            for cell, new in (pair for pair, chosen in zip(pairs, mask()) if chosen) if mask else pairs:
                grid.data[cell] = new
        return Step([f"{self.designator(grid, box)} = {value.text}"], run)

    def assign(self, grid: Grid, box: Box) -> Step:
        return self.store(grid, box, self.broadcast(box) if self.chance(0.07) else self.expression(box))

    def where(self, box: Box, targets: list[list[Grid]], has_default: bool) -> Step:
        """A block for each list of targets. Each mask sees the stores of the blocks before it."""
        pending: Values = []
        control: Values = []

        def head(keyword: str, mask: Term | None) -> Step:
            def run() -> None:
                outer = [1] * self.size(box) if keyword == "where" else list(pending)
                control[:] = map(operator.and_, outer, mask.values()) if mask else outer
                pending[:] = map(operator.sub, outer, control)
            return Step([f"{keyword} ({mask.text})" if mask else keyword], run)
        parts = []
        for place, grids in enumerate(targets):
            is_default = has_default and place == len(targets) - 1
            parts.append(head("elsewhere" if place else "where", None if is_default else self.mask(box)))
            block = steps(*(self.store(grid, box, self.expression(box), lambda: control) for grid in grids))
            parts.append(block._replace(lines=indent(block.lines)))
        return steps(*parts, Step(["end where"], lambda: None))

    def call(self, name: str, grid: Grid, box: Box, source: Term, result: Term) -> Step:
        """The source is in parentheses, so it may read what the subroutine changes."""
        line = f"call {self.library.use(name)}({self.designator(grid, box)}, ({source.text}))"
        return self.store(grid, box, result)._replace(lines=[line])

    def faces(self, grid: Grid) -> Step:
        """The boundary. Where the interior is defined already, each face may be filled from it."""
        parts = []
        for dim in range(self.rank):
            parts += [self.assign(grid, (WHOLE,) * dim + ((end, end),) + (INTERIOR,) * (self.rank - dim - 1))
                      for end in (0, -1)]
            if grid.margins:
                grid.margins[dim] = 0
        return steps(*parts)

    def reallocate(self, grid: Grid) -> Step:
        value = self.stored(grid, self.expression(self.whole))

        def run() -> None:
            grid.data, grid.shape = value.values(), self.extents
        return Step([f"{grid.name} = ({value.text})"], run)

    def assign_field(self, grid: Grid) -> Step:
        value = self.field_within(MODULUS if grid.is_carried else LARGEST_OPERAND, self.field_expression())
        return self.store(grid, self.whole, value)._replace(lines=[f"{grid.name.removesuffix('%c')} = {value.text}"])

    def define_all(self, grid: Grid) -> Step:
        if grid.storage == "assigned":
            return self.reallocate(grid)
        if grid.storage == "field":
            return self.assign_field(grid)
        if self.chance(0.5 if self.kind == "pieces" else 0.1):
            edge = self.faces(grid) if self.chance(0.7) else self.store(grid, self.whole, self.broadcast(self.whole))
            return steps(edge, self.assign(grid, (INTERIOR,) * self.rank))
        if self.chance(0.3 if self.kind == "masks" else 0.03):
            return self.where(self.whole, [[grid], [grid]], has_default=True)
        if not grid.is_carried and self.chance(0.3 if self.kind == "inlining" else 0.03):
            source = self.within(LARGEST_OPERAND - 1, self.expression(self.whole))
            result = mapped("{}", lambda x: 1 - x, source.bound + 1, source)
            return self.call("produce", grid, self.whole, source, result)
        return self.assign(grid, self.whole)

    def define(self, grid: Grid) -> Step:
        if grid.margins is None and grid.storage not in ("assigned", "field") and self.chance(0.25):
            step = self.assign(grid, (INTERIOR,) * self.rank)
            grid.margins = [1] * self.rank
            step = steps(step, self.faces(grid)) if self.chance(0.5) else step
        else:
            step = self.define_all(grid)
            grid.margins = [0] * self.rank
        if grid not in self.grids:
            self.grids.append(grid)
        return step

    def reduction(self) -> Step:
        box = self.some_box()
        source = self.within(EXACT // math.prod(self.shape), self.expression(box, 1))
        forms: dict[str, Callable[[Values], int]] = {"sum": sum, "maxval": max, "minval": min}
        name = self.rng.choice(["sum", *forms])

        def run() -> None:
            self.scalar = forms[name](source.values()) % MODULUS
        return Step([f"s = modulo({name}({source.text}), {self.literal(MODULUS)})"], run)

    def update(self) -> Step:
        """Changes what is defined already: mostly a grid that outlives the trip."""
        box = self.some_box()
        candidates = [grid for grid in self.grids if grid.holds(box) and (grid.is_carried or self.chance(0.3))]
        grid = self.rng.choice(candidates)
        if grid.storage == "field" and self.chance(0.8):
            return self.assign_field(grid)
        if self.chance(0.5 if self.kind == "masks" else 0.05):
            targets = [self.rng.choices(candidates, k=self.rng.randint(1, 2)) for _ in range(self.rng.randint(1, 3))]
            return self.where(box, targets, has_default=len(targets) > 1 and self.chance(0.6))
        if self.chance(0.3 if self.kind == "inlining" else 0.03):
            source = self.within(LARGEST_OPERAND, self.expression(box))
            result = mapped("{}{}", lambda old, x: (old + 1 - x) % MODULUS, MODULUS, self.read(grid, box), source)
            return self.call("deduct", grid, box, source, result)
        if self.chance(0.1):
            return self.assign(grid, tuple(self.thin_span() if self.chance(0.6) else span for span in box))
        return self.assign(grid, box)

    def conditional(self, body: Step) -> Step:
        limit = self.rng.randrange(MODULUS)
        return Step([f"if (s < {limit}) then", *indent(body.lines), "end if"],
                    lambda: self.scalar < limit and body.run())
