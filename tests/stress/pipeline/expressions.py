"""Draws expressions over a box of the grids, and expressions of the derived type `field`."""

import math
import operator
import random
from collections.abc import Callable

from ..values import Shape, commas
from .grids import EXACT, MODULUS, WHOLE, Box, Grid, Span, Term, Values, along, box_shape, is_thin, mapped
from .library import LINE_FUNCTIONS, Library

LITERAL_SUFFIXES = {"integer": "", "integer(8)": "_8", "real": ".0", "real(8)": "d0"}
LARGEST_OPERAND = EXACT // 8  # no form but a product grows its operands by more than 8
FURTHEST_MARGIN = 2  # every extent exceeds twice this, so no box is empty
Form = tuple[str, Callable[[int, int], int], int]  # the text, the meaning, and how it grows a bound
FORMS: list[Form] = [("({} + {})", operator.add, 2), ("({} - {})", operator.sub, 2),
                     ("(2*{} - {})", lambda x, y: 2 * x - y, 3), ("max({}, {})", max, 1)]


class Expressions:
    def __init__(self, rng: random.Random, kind: str, shape: Shape) -> None:
        self.rng, self.kind, self.shape = rng, kind, shape
        self.rank = len(shape)
        self.whole: Box = (WHOLE,) * self.rank
        self.type = rng.choice(list(LITERAL_SUFFIXES))
        self.library = Library(self.type, self.rank, self.literal(MODULUS))
        self.shrinks = kind == "shrinking"  # each trip leaves one more layer of the last dimension alone
        self.extents = shape  # of the part in use
        self.grids: list[Grid] = []
        self.scalar = 1  # the variable s

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def literal(self, value: int) -> str:
        return f"{value}{LITERAL_SUFFIXES[self.type]}"

    def extent_name(self, dim: int) -> str:
        return "used" if self.shrinks and dim == self.rank - 1 else f"n{dim + 1}"

    def subscript(self, grid: Grid, dim: int, span: Span, backwards: bool) -> str:
        first, last = (str(grid.lower + end) if end >= 0
                       else f"{self.extent_name(dim)}{grid.lower + end:+}".removesuffix("+0") for end in span)
        if is_thin(span):
            return first
        if backwards:
            return f"{last}:{first}:-1"
        return ":" if span == WHOLE and self.is_all_in_use(grid) and self.chance(0.7) else f"{first}:{last}"

    def is_all_in_use(self, grid: Grid) -> bool:
        return not self.shrinks or grid.storage in ("assigned", "reallocated", "block")

    def designator(self, grid: Grid, box: Box, backwards: int | None = None) -> str:
        if box == self.whole and backwards is None and self.is_all_in_use(grid) and self.chance(0.85):
            return grid.name
        return f"{grid.name}({commas(self.subscript(grid, d, span, d == backwards) for d, span in enumerate(box))})"

    def read(self, grid: Grid, box: Box, backwards: int | None = None) -> Term:
        return Term(self.designator(grid, box, backwards),
                    lambda: [grid.data[cell] for cell in grid.cells(box, self.extents, backwards)], grid.bound)

    def thin_span(self) -> Span:
        position = self.rng.randint(-1 - FURTHEST_MARGIN, FURTHEST_MARGIN)
        return position, position

    def moved(self, span: Span) -> Span:
        if is_thin(span):
            return self.thin_span()
        first, last = span
        by = self.rng.randint(max(-first, -1 - FURTHEST_MARGIN - last), min(-1 - last, FURTHEST_MARGIN - first))
        return first + by, last + by

    def some_box(self) -> Box:
        if self.chance(0.4):
            return self.whole
        return tuple(self.rng.choice((WHOLE, (1, -2), (1, -2), (0, -2), (1, -1), (2, -3))) for _ in self.shape)

    def leaf(self, box: Box) -> Term:
        """The grids that were defined last are read most, so that chains form."""
        while True:
            grid = self.rng.choice(self.grids[-2:] if self.chance(0.5) else self.grids)
            source = tuple(self.moved(span) if self.chance(0.5) else span for span in box)
            if grid.holds(source):
                return self.read(grid, source, self.rng.randrange(self.rank) if self.chance(0.04) else None)

    def size(self, box: Box) -> int:
        return math.prod(box_shape(box, self.extents))

    def broadcast(self, box: Box) -> Term:
        if self.chance(0.7):
            return Term("s", lambda: [self.scalar] * self.size(box), MODULUS)
        element = self.leaf(tuple(self.thin_span() for _ in box))
        return element._replace(values=lambda: element.values() * self.size(box))

    def within(self, bound: int, term: Term) -> Term:
        if term.bound <= bound:
            return term
        return mapped(f"modulo({{}}, {self.literal(MODULUS)})", lambda x: x % MODULUS, MODULUS, term)

    def by_lines(self, text: str, source: Term, box: Box, dim: int, change: Callable[[Values], Values]) -> Term:
        return Term(text, lambda: along(source.values(), box_shape(box, self.extents), dim, change), source.bound)

    def shift(self, box: Box, source: Term) -> Term:
        dim, by = self.rng.randrange(self.rank), self.rng.choice((1, -1))
        if self.chance(0.6):
            return self.by_lines(f"cshift({source.text}, {by}, {dim + 1})", source, box, dim, lambda x: x[by:] + x[:by])
        return self.by_lines(f"eoshift({source.text}, {by}, dim={dim + 1})", source, box, dim,
                             lambda x: x[1:] + [0] if by > 0 else [0] + x[:-1])

    def function(self, box: Box, source: Term, of_field: bool = False) -> Term:
        name, dim = self.rng.choice(list(LINE_FUNCTIONS)), self.rng.randrange(self.rank)
        callee = self.library.line_function(name, dim, self.chance(0.3))
        text = f"{self.library.field_function(callee) if of_field else callee}({source.text})"
        result = self.by_lines(text, source, box, dim, LINE_FUNCTIONS[name].meaning)
        return result._replace(bound=source.bound * LINE_FUNCTIONS[name].growth)

    def lifted(self, source: Term) -> Term:
        """The function reads the module's variable u, which may be the one that is being assigned."""
        state = self.grids[0]
        element = self.read(state, ((1, 1),) * self.rank)._replace(text="")
        spread = element._replace(values=lambda: element.values() * len(state.data))
        return mapped(self.library.use("lifted") + "({}{})", operator.add, source.bound + MODULUS, source, spread)

    def mask(self, box: Box) -> Term:
        return mapped("{} > {}", operator.gt, 1, self.expression(box, 1),
                      self.leaf(box) if self.chance(0.7) else self.broadcast(box))

    def combination(self, box: Box, x: Term, y: Term) -> Term:
        bound = max(x.bound, y.bound)
        if self.chance(0.1):
            x, y = (self.within(math.isqrt(EXACT), factor) for factor in (x, y))
            return mapped("({}*{})", operator.mul, x.bound * y.bound, x, y)
        if self.chance(0.05):
            return mapped("merge({}, {}, {})", lambda p, q, m: p if m else q, bound, x, y, self.mask(box))
        if self.chance(0.05):
            return mapped(self.library.use("bend") + "({}, {})", lambda p, q: p - q if p > q else p + 2 * q,
                          3 * bound, x, y)
        template, function, growth = self.rng.choice(FORMS)
        return mapped(template, function, growth * bound, x, y)

    def expression(self, box: Box, depth: int = 2) -> Term:
        if depth == 0 or self.chance(0.15):
            return self.leaf(box)
        source = self.within(LARGEST_OPERAND, self.expression(box, depth - 1))
        if not any(map(is_thin, box)):
            if self.chance(0.4 if self.kind == "inlining" else 0.03):
                return self.function(box, source)
            if self.chance(0.1):
                return self.shift(box, source)
            if self.grids[0].storage == "module" and self.chance(0.1):
                return self.lifted(source)
        other = self.broadcast(box) if self.chance(0.15) else self.expression(box, depth - 1)
        return self.combination(box, source, self.within(LARGEST_OPERAND, other))

    def field_within(self, bound: int, term: Term) -> Term:
        return term if term.bound <= bound else mapped("wrap({})", lambda x: x % MODULUS, MODULUS, term)

    def field_expression(self, depth: int = 3) -> Term:
        if depth == 0 or self.chance(0.1):
            if self.chance(0.1):
                return mapped("field(({}))", int, EXACT, self.expression(self.whole, 1))
            grid = self.rng.choice([grid for grid in self.grids if grid.storage == "field" and grid.holds(self.whole)])
            return self.read(grid, self.whole)._replace(text=grid.name.removesuffix("%c"))
        x = self.field_within(LARGEST_OPERAND, self.field_expression(depth - 1))
        if self.chance(0.3):
            return self.function(self.whole, x, of_field=True)
        if self.chance(0.2):
            return mapped("(3*{})", lambda value: 3 * value, 3 * x.bound, x)
        y = self.field_within(LARGEST_OPERAND, self.field_expression(depth - 1))
        if self.chance(0.2):
            x, y = (self.field_within(math.isqrt(EXACT), factor) for factor in (x, y))
            return mapped("({}*{})", operator.mul, x.bound * y.bound, x, y)
        template, function, growth = self.rng.choice(FORMS[:2])
        return mapped(template, function, growth * max(x.bound, y.bound), x, y)
