"""Draws statements."""

import itertools
import math
from collections.abc import Callable, Sequence

from ..values import PRIME, Array, Shape, indent, need, total
from .expressions import Expressions
from .machine import Context, Expr, Stmt, concatenate, constant, packed, sequence


class Statements(Expressions):
    def store(self, shape: Shape, must: Sequence[str] = ()) -> Stmt:
        vector = "vector" in self.nested and not must and self.chance(0.5 if self.kind == "vector" else 0.1)
        left = self.reference(self.rng.choice(self.targets) if self.chance(0.93) else "b", shape, vector, must)
        self.left = shape, left
        right = self.operand(shape) if vector and self.chance(0.6) else self.expression(shape)
        need(left.text != right.text or self.chance(0.1))
        return self.assignment(left, right)

    def section(self) -> Stmt:
        self.shrink = "i" in self.ranges and not self.nested and self.chance(0.3)
        shape = self.some_shape()
        need(math.prod(shape) > 1 or self.chance(0.15))
        return self.store(shape)

    def stencil(self) -> Stmt:
        name, step = self.rng.choice(self.targets), self.rng.choice((1, 1, 1, 1, -1, 2))
        var = self.variables[name]
        halos = [min(self.rng.choice((0, 1, 1, 1, 2)), n // 2) for n in var.cells.shape]

        def window(moved: bool) -> Expr:
            spans = []
            for dim, (low, n, halo) in enumerate(zip(var.lower, var.cells.shape, halos)):
                first = low + halo if step > 0 else low + n - 1 - halo
                first += self.rng.randint(-halo, halo) if moved else 0
                spans.append(self.span(name, dim, first, len(range(0, n - 2 * halo, abs(step))), step, {}))
            return self.designator(name, spans)
        need(any(halos))
        right = window(True)
        for _ in range(self.rng.randint(1, 4)):
            right = self.combine(right, window(True))
        return self.assignment(window(False), right)

    def where(self, given: Shape | None = None, must: Sequence[str] = (), depth: int = 0) -> Stmt:
        shape = self.some_shape() if given is None else given
        need(math.prod(shape) > 1 or self.chance(0.15))
        masks: list[Expr | None] = [self.mask(shape) for _ in range(self.rng.choice((1, 1, 1, 2)))]
        masks += [None] if self.chance(0.4) else []
        blocks = [sequence([self.where(shape, must, 1) if not depth and self.chance(0.12)
                            else self.store(shape, must) for _ in range(self.rng.choice((1, 1, 2)))])
                  for _ in masks]

        def run(pending: list[Context]) -> None:
            for mask, block in zip(masks, blocks):  # each mask sees the stores of earlier blocks
                taken: list[Context] = []
                rest: list[Context] = []
                for self.index, control in pending:
                    test = mask.value().data if mask else [1] * math.prod(shape)
                    pairs = list(zip(control or itertools.repeat(1), test))
                    taken.append((self.index, [c and t for c, t in pairs]))
                    rest.append((self.index, [c and not t for c, t in pairs]))
                block.run(taken)
                pending = rest
        heads = [f"where ({masks[0]})"] + [f"elsewhere ({m})" if m else "elsewhere" for m in masks[1:]]
        lines = [line for head, block in zip(heads, blocks) for line in [head, *indent(block.lines)]]
        short = len(lines) == 2 and not blocks[0].lines[0].startswith("where")
        return Stmt([f"{heads[0]} {blocks[0].lines[0]}"] if short else lines + ["end where"], run)

    def forall(self) -> Stmt:
        full = self.extents()
        names = "jk"[:self.rng.randint(1, min(2, len(full)))]
        loops = [self.loop(n, max(0, self.rng.choice(full) - self.rng.choice((0, 0, 1, 1, 2))), ":") for n in names]
        need(math.prod(len(values) for values, _ in loops) > 1 or self.chance(0.05))
        mask = self.mask(()) if self.chance(0.4) else None
        if len(names) == 2 and self.chance(0.2):
            mask = Expr("j < k", lambda: Array((), [self.index["j"] < self.index["k"]]))
        shapes = [self.some_shape(self.rng.randint(0, len(full) - len(names)))
                  for _ in range(self.rng.choice((1, 1, 2, 3)))]
        body = sequence([self.where(s, names, 1) if s and self.chance(0.25) else self.store(s, names) for s in shapes])

        def run(contexts: list[Context]) -> None:
            every = [{**index, **dict(zip(names, values))} for index, _ in contexts
                     for values in itertools.product(*(values for values, _ in loops))]
            active: list[Context] = []
            for self.index in every:  # the mask is evaluated once, before the first statement
                if not mask or mask.scalar():
                    active.append((self.index, None))
            body.run(active)
        head = f"forall ({', '.join([control for _, control in loops] + ([mask.text] if mask else []))})"
        short = len(body.lines) == 1 and not body.lines[0].startswith("where")
        return Stmt([f"{head} {body.lines[0]}"] if short else [head, *indent(body.lines), "end forall"], run)

    def call(self) -> Stmt:
        """Explicit-shape dummies: the input is disjoint from the output, or is an expression."""
        shape = self.some_shape()
        need(math.prod(shape) > 1 or self.chance(0.1))
        out, source = self.reference(self.rng.choice(self.targets), shape), self.expression(shape)
        if source.cells and self.chance(0.3):
            source = Expr(f"({source})", source.value)

        def run(contexts: list[Context]) -> None:
            assert out.cells
            self.index = contexts[0][0]
            cells, y = out.cells().data, source.value().data
            need(not source.cells or set(cells).isdisjoint(source.cells().data))
            for k, cell in enumerate(cells, 1):
                self.memory[cell] = (2 * self.memory[cell] + y[-k] + k) % PRIME
        return Stmt([f"call update({out}, {source}, {self.number(math.prod(shape))})"], run)

    def fusion(self) -> Stmt:
        """A producer into the work array, perhaps a meddler, and a consumer, all of one shape."""
        shape = self.some_shape(len(self.extents()))
        work = self.reference("w", shape)
        body = [self.assignment(work, self.expression(shape))]
        if self.chance(0.3):
            body.append(self.store(shape))
        elif self.chance(0.2):
            body.append(self.assignment(self.reference("w", shape), self.combine(work, self.leaf(shape))))
        right = work if self.chance(0.5) else self.reference("w", shape)
        while self.chance(0.5):
            right = self.combine(right, self.rng.choice((
                self.reference("w", shape), self.reference("w", ()), self.leaf(shape),
                Expr("sum(w)", lambda: Array((), [total(self.whole("w").value().data)])))))
        return sequence(body + [self.assignment(self.reference(self.rng.choice("aaab"), shape), right)])

    def realloc(self) -> Stmt:
        a, full = self.whole("a"), self.extents()
        shape = self.some_shape(len(full))
        forms: list[Callable[[], Expr]] = [
            lambda: self.reference("a", shape), lambda: self.expression(shape), lambda: self.whole("b"),
            lambda: self.reshape(shape), lambda: self.spread(shape), lambda: self.function(shape)]
        if len(full) == 1:
            forms += 2 * [lambda: concatenate(self.rng.sample((a, self.leaf(self.rng.choice((shape, ())))), 2)),
                          lambda: self.designator("a", [self.triplet(
                              "a", 0, self.number(self.variables["a"].lower[0] + 1), None, constant("1", 1))]),
                          lambda: packed(a, self.mask(full))]
        if len(full) == 2:
            forms += 2 * [lambda: self.transpose(full[::-1]), lambda: self.matmul(shape)]
        return self.assignment(a, self.rng.choice(forms)())

    def statement(self, kind: str) -> Stmt:
        test = self.mask(()) if self.chance(0.12) else None
        body: Stmt = getattr(self, kind)()

        def run(contexts: list[Context]) -> None:
            self.index = contexts[0][0]
            if test and test.scalar():
                body.run(contexts)
        return Stmt([f"if ({test}) then", *indent(body.lines), "end if"], run) if test else body
