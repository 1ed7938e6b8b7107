"""The oracle: expressions and statements paired with their meaning, and the memory that they act on."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..values import Array, Shape, build, commas, conform, flat, need, positions

Terms = dict[str, int]  # index variable -> its coefficient, or its value
# One FORALL iteration (or the only one): the index values and the WHERE control mask, if any.
Context = tuple[Terms, list[int] | None]


@dataclass(frozen=True)
class Variable:
    lower: Shape
    cells: Array  # the address of each element
    allocatable: bool = False


@dataclass(frozen=True)
class Expr:
    text: str
    value: Callable[[], Array]
    cells: Callable[[], Array] | None = None  # addresses, if this designates a variable
    whole: str | None = None  # the name, if this is a whole variable

    def __str__(self) -> str:
        return self.text

    def scalar(self) -> int:
        return self.value().data[0]


@dataclass(frozen=True)
class Stmt:
    lines: list[str]
    run: Callable[[list[Context]], None]


def constant(text: str, value: int) -> Expr:
    return Expr(text, lambda: Array((), [value]))


def elementwise(template: str, function: Callable[..., int], *args: Expr) -> Expr:
    def value() -> Array:
        arrays = [a.value() for a in args]
        return build(conform(*arrays), lambda p: int(function(*(a[p] for a in arrays))))
    return Expr(template.format(*args), value)


def concatenate(items: Sequence[Expr]) -> Expr:
    return Expr(f"[{commas(items) or 'integer ::'}]",
                lambda: flat([x for item in items for x in item.value().data]))


def packed(source: Expr, mask: Expr, vector: Expr | None = None) -> Expr:
    def value() -> Array:
        x, m = source.value(), mask.value()
        conform(x, m)
        kept = list(itertools.compress(x.data, m.data))
        rest = vector.value().data if vector else kept
        need(len(rest) >= len(kept))
        return flat(kept + rest[len(kept):])
    return Expr(f"pack({source}, {mask}" + (f", {vector})" if vector else ")"), value)


def sequence(body: Sequence[Stmt]) -> Stmt:
    def run(contexts: list[Context]) -> None:
        for statement in body:
            statement.run(contexts)
    return Stmt([line for statement in body for line in statement.lines], run)


class Machine:
    """The oracle's state, and the meaning of designators and assignment."""

    def __init__(self) -> None:
        self.memory: list[int] = []
        self.variables: dict[str, Variable] = {}
        self.index: Terms = {}  # current values of DO, FORALL and implied-DO variables

    def allocate(self, values: Array) -> Array:
        self.memory += values.data
        return Array(values.shape, list(range(len(self.memory) - len(values.data), len(self.memory))))

    def load(self, cells: Array) -> Array:
        return Array(cells.shape, [self.memory[c] for c in cells.data])

    def lbound(self, expr: Expr) -> Shape:
        shape = expr.value().shape
        lower = self.variables[expr.whole].lower if expr.whole else (1,) * len(shape)
        return tuple(low if n else 1 for low, n in zip(lower, shape))

    def whole(self, name: str) -> Expr:
        return Expr(name, lambda: self.load(self.variables[name].cells),
                    lambda: self.variables[name].cells, None if "%" in name else name)

    def designator(self, name: str, subscripts: Sequence[Expr]) -> Expr:
        """An element or section; a triplet is an Expr whose value lists its subscripts."""
        def cells() -> Array:
            var, values = self.variables[name], [s.value() for s in subscripts]
            axes = [[x - low for x in v.data] for v, low in zip(values, var.lower)]
            need(all(0 <= x < n for axis, n in zip(axes, var.cells.shape) for x in axis))
            return Array(tuple(len(v.data) for v in values if v.shape),
                         [var.cells[p[::-1]] for p in itertools.product(*axes[::-1])])
        base, percent, component = name.partition("%")
        return Expr(f"{base}({commas(subscripts)}){percent}{component}", lambda: self.load(cells()), cells)

    def triplet(self, name: str, dim: int, first: Expr | None, last: Expr | None, step: Expr) -> Expr:
        def value() -> Array:
            low, n = self.variables[name].lower[dim], self.variables[name].cells.shape[dim]
            need(n or (first is None) == (last is None))  # an empty dimension's bounds are moot
            start, end = first.scalar() if first else low, last.scalar() if last else low + n - 1
            return flat(list(range(start, end + (1 if step.scalar() > 0 else -1), step.scalar())))
        return Expr(f"{first or ''}:{last or ''}" + ("" if step.text == "1" else f":{step}"), value)

    def assignment(self, left: Expr, right: Expr) -> Stmt:
        def run(contexts: list[Context]) -> None:
            assert left.cells
            stores: list[tuple[int, int]] = []
            for self.index, mask in contexts:
                cells, value = left.cells(), right.value()
                if (left.whole and self.variables[left.whole].allocatable and mask is None
                        and value.shape and value.shape != cells.shape):
                    need(len(value.data) <= 200)
                    self.variables[left.whole] = Variable(self.lbound(right), self.allocate(value), True)
                    return
                need(conform(cells, value) == cells.shape and len(set(cells.data)) == len(cells.data))
                pairs = [(cells[p], value[p]) for p in positions(cells.shape)]
                stores += pairs if mask is None else itertools.compress(pairs, mask)
            need(len(dict(stores)) == len(stores))
            for cell, x in stores:
                self.memory[cell] = x
        return Stmt([f"{left} = {right}"], run)
