"""Draws numbers, subscripts, shapes and designators."""

import itertools
import random
from collections.abc import Sequence

from ..values import Array, Shape, need
from .kinds import EXPRESSIONS
from .machine import Expr, Machine, Terms, concatenate, constant, elementwise


class Designators(Machine):
    """Any method, here and in the subclasses, may raise Invalid, which makes a caller draw again."""

    def __init__(self, rng: random.Random, kind: str) -> None:
        super().__init__()
        self.rng, self.kind = rng, kind
        self.dynamic = rng.choice((0.0, 0.0, 0.4, 1.0))  # share of numbers known only at run time
        self.nested = EXPRESSIONS if kind == "mixed" else (kind,) if kind in EXPRESSIONS else ()
        self.ranges: dict[str, list[int]] = {}  # the values of each index variable in scope
        self.targets: list[str] = []  # names to store to and, mostly, to read from
        self.left: tuple[Shape, Expr] | None = None  # the left-hand side being worked on
        self.shrink = False  # whether sections lose an element in each DO iteration
        self.declarations: list[str] = []
        self.prologue: list[str] = []
        self.epilogue: list[str] = []
        self.procedures: list[list[str]] = []

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def number(self, value: int) -> Expr:
        """A literal, or the same value through a dummy argument (n3 is 3, m2 is -2)."""
        if not self.chance(self.dynamic):
            return constant(str(value), value)
        delta = self.rng.choice((0, 0, 0, 0, 1, -1))
        name = f"{'m' if value < delta else 'n'}{abs(value - delta)}"
        return constant(name + (f"{delta:+}" if delta else ""), value)

    def affine(self, offset: int, terms: Terms) -> Expr:
        text = self.number(offset).text if offset or not any(terms.values()) else ""
        text += "".join(f"{c:+}*{n}".replace("+1*", "+").replace("-1*", "-") for n, c in terms.items() if c)
        return Expr(text.lstrip("+"),
                    lambda: Array((), [offset + sum(c * self.index[n] for n, c in terms.items())]))

    def place(self, low: int, high: int, must: str | None = None) -> tuple[int, Terms]:
        """An offset and index coefficients whose sum stays within low..high."""
        need(low <= high)
        for _ in range(4):
            terms = {n: self.rng.choice((1, 1, 1, -1, -1, 2)) for n in self.ranges
                     if n == must or self.chance(0.15 if must else 0.6)}
            least = low - sum(min(c * v for v in self.ranges[n]) for n, c in terms.items())
            most = high - sum(max(c * v for v in self.ranges[n]) for n, c in terms.items())
            if least <= most:
                plain = terms and least <= 0 <= most and self.chance(0.4)
                return 0 if plain else self.rng.randint(least, most), terms
        need(must is None)
        return self.rng.randint(low, high), {}

    def span(self, name: str, dim: int, first: int, count: int, step: int, terms: Terms) -> Expr:
        """A triplet of `count` subscripts, spelt in one of its equivalent ways."""
        var = self.variables[name]
        low, high = var.lower[dim], var.lower[dim] + var.cells.shape[dim] - 1
        last = first + step * (count - 1)
        if count:  # the second subscript need not be reached
            last += self.rng.randrange(abs(step)) * (1 if step > 0 else -1)
        omit = step > 0 and not terms and not self.shrink and self.chance(0.6)
        end = (self.affine(last + step * min(self.ranges["i"]), {**terms, "i": terms.get("i", 0) - step})
               if self.shrink else self.affine(last, terms))
        return self.triplet(name, dim, None if omit and first == low else self.affine(first, terms),
                            None if omit and last == high else end,
                            self.number(step) if step != 1 or self.chance(0.3) else constant("1", 1))

    def indirect(self, shape: Shape, low: int, extent: int) -> Expr:
        """Subscripts read from data: the index array, a constructor, or the target itself."""
        need(extent)
        if shape and shape[0] <= extent and self.chance(0.25):
            return concatenate([self.number(low + k) for k in self.rng.sample(range(extent), shape[0])])
        source = self.reference("v" if self.chance(0.6) else self.rng.choice(self.targets), shape)
        self.index = {n: values[0] for n, values in self.ranges.items()}
        if all(low <= x < low + extent for x in source.value().data):
            return source
        return elementwise(f"{low}+modulo({{}},{extent})", lambda x: low + x % extent, source)

    def reference(self, name: str, shape: Shape, vector: bool = False, must: Sequence[str] = ()) -> Expr:
        """Part of a variable with the given shape, subscripted by every index in `must`."""
        var = self.variables[name]
        rank = len(var.lower)
        if shape == var.cells.shape and not (vector or must or self.shrink) and self.chance(0.6) or not rank:
            need(shape == var.cells.shape)
            return self.whole(name)
        fits = [dims for dims in itertools.combinations(range(rank), len(shape))
                if vector or all(n <= var.cells.shape[d] for d, n in zip(dims, shape))]
        need(fits and len(must) <= rank - len(shape))
        counts, pending = dict(zip(self.rng.choice(fits), shape)), self.rng.sample(must, len(must))
        chosen = self.rng.choice(list(counts) or range(rank)) if vector else None
        subscripts = []
        for dim, (low, extent) in enumerate(zip(var.lower, var.cells.shape)):
            count, high = counts.get(dim), low + extent - 1
            if dim == chosen or vector and self.chance(0.2):
                subscripts.append(self.indirect(() if count is None else (count,), low, extent))
            elif count is None:
                subscripts.append(self.affine(*self.place(low, high, pending.pop() if pending else None)))
            else:
                need(count <= extent)
                step = self.rng.choice([s for s in (1, 1, 1, 1, -1, -1, 2, -2, 3, -3)
                                        if abs(s) * (count - 1) < max(extent, 1)])
                reach = step * max(count - 1, 0)
                first, terms = self.place(low - min(reach, 0), max(high, low) - max(reach, 0))
                subscripts.append(self.span(name, dim, first, count, step, terms))
        return self.designator(name, subscripts)

    def extents(self) -> Shape:
        return self.variables[self.rng.choice(self.targets)].cells.shape

    def some_extent(self) -> int:
        n = self.rng.choice(self.extents())
        return n if self.chance(0.7) else self.rng.randint(0, n)

    def some_shape(self, rank: int | None = None) -> Shape:
        """The shape of a target, or of a section of one."""
        full = self.extents()
        if rank in (None, len(full)) and self.chance(0.4):
            return full
        if rank is None:
            rank = len(full) if self.chance(0.6) else self.rng.randint(1, len(full))
        need(rank <= len(full))
        return tuple(max(0, full[d] - self.rng.choice((0, 1, 1, 1, 2, 2, 3, full[d] // 2)))
                     for d in sorted(self.rng.sample(range(len(full)), rank)))

    def loop(self, index: str, count: int, separator: str) -> tuple[list[int], str]:
        """Brings an index into scope; returns its values and its control text."""
        step = self.rng.choice((1, 1, 1, 1, -1, -1, 2))
        first = self.rng.choice((1, *self.variables[self.targets[0]].lower)) + self.rng.choice((0, 0, 1))
        first += count - 1 if step < 0 else 0
        values = [first + step * k for k in range(count)]
        self.ranges[index] = values or [first]
        control = (first, first + step * (count - 1), step)[:2 if step == 1 else 3]
        return values, f"{index}=" + separator.join(self.number(n).text for n in control)
