"""The copy analysis against brute force.

A case is one assignment to `a`, whose subscripts depend on the arguments n and k. It is compiled once, and run for
every small n and k that keep it in bounds. Listing its accesses also shows whether a witness, the example of a conflict
that --explain gives, is real.
"""

import itertools
import json
import random
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from suite import execute

from .judge import Failure, Judge, ending
from .program import Case, module
from .values import PRIME, Invalid, Shape, commas, indent, need, positions

SIZES, OFFSETS = range(8), range(-3, 4)
WITNESS_SIZES, WITNESS_OFFSETS = range(12), range(-11, 12)  # tried for an argument that a witness leaves open
WITNESS = re.compile(r"a\(([-\d,]+)\) is overwritten before (?:a\(([-\d,]+)\) reads it|it is read)")


class Affine(NamedTuple):
    constant: int
    n: int = 0
    k: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{factor:+}*{name}" for factor, name in ((self.n, "n"), (self.k, "k")) if factor)
        text = terms + (f"{self.constant:+}" if self.constant or not terms else "")
        return text.replace("+1*", "+").replace("-1*", "-").lstrip("+")

    def at(self, n: int, k: int) -> int:
        return self.constant + self.n * n + self.k * k

    def plus(self, other: "Affine", factor: int = 1) -> "Affine":
        return Affine(*(mine + factor * theirs for mine, theirs in zip(self, other)))


class Operand(NamedTuple):
    text: str
    element: Callable[[Shape, int, int], Shape]  # the subscripts of `a` at a position, given n and k


Accesses = dict[Shape, list[Shape]]  # for each element that is written, those that its new value reads


@dataclass(frozen=True)
class PlanCase(Case):
    statement: str
    accesses: Callable[[int, int], Accesses]


class PlanGenerator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.rank = rng.choice((1, 1, 2))
        self.lower = rng.choice((1, 1, 0, -2))
        self.scale = rng.choice((1, 1, 1, 2))  # each extent of `a` is scale*n
        counts = [Affine(0, 1), Affine(0, 1), Affine(-1, 1), Affine(-2, 1), Affine(-3, 1), Affine(0, 1, -1), Affine(3)]
        self.counts = [rng.choice(counts)] * self.rank if rng.random() < 0.6 else rng.choices(counts, k=self.rank)
        self.is_forall = rng.random() < 0.3
        self.scalars: list[Affine] = []  # the subscripts that are not triplets

    def shape(self, n: int, k: int) -> Shape:
        return tuple(max(0, count.at(n, k)) for count in self.counts)

    def first_subscript(self, count: Affine, step: int) -> Affine:
        """Near the end of `a` from which the step leads inwards, or as far in as the count allows."""
        bottom, top = Affine(self.lower), Affine(self.lower - 1, self.scale)
        near, far = (bottom, top) if step > 0 else (top, bottom)
        inwards = 1 if step > 0 else -1
        gap = self.rng.choice((Affine(0), Affine(0), Affine(1), Affine(1), Affine(2), Affine(0, 0, 1)))
        if self.rng.random() < 0.6:
            return near.plus(gap, inwards)
        return far.plus(count.plus(Affine(-1)), -step).plus(gap, -inwards)

    def section(self, order: Sequence[int | None]) -> Operand:
        """Dimension d of `a` follows the statement's dimension order[d], or has one subscript if that is None."""
        steps = [0 if dim is None else self.rng.choice((1, 1, 1, -1, self.scale, -self.scale)) for dim in order]
        counts = [Affine(1) if dim is None else self.counts[dim] for dim in order]
        firsts = [self.first_subscript(count, step or self.rng.choice((1, -1))) for count, step in zip(counts, steps)]
        self.scalars += [first for first, step in zip(firsts, steps) if not step]

        def subscript(dim: int | None, first: Affine, count: Affine, step: int) -> str:
            if dim is None:
                return str(first)
            if self.is_forall:
                return f"{first}{step:+}*{'ij'[dim]}"
            return f"{first}:{first.plus(count.plus(Affine(-1)), step)}:{step}"
        return Operand(f"a({commas(map(subscript, order, firsts, counts, steps))})", lambda position, n, k: tuple(
            first.at(n, k) + step * position[dim or 0] for dim, first, step in zip(order, firsts, steps)))

    def shifted(self, source: Operand) -> Operand:
        dim, shift = self.rng.randrange(self.rank), self.rng.choice((Affine(1), Affine(-1), Affine(2), Affine(0, 0, 1)))
        return Operand(f"cshift({source.text}, {shift}, {dim + 1})", lambda position, n, k: source.element(tuple(
            (p + shift.at(n, k)) % self.shape(n, k)[d] if d == dim else p for d, p in enumerate(position)), n, k))

    def operand(self) -> Operand:
        form = self.rng.choice(["section"] * 4 + ["element", "cshift"] + ["transpose", "spread"] * (self.rank - 1))
        if form == "element":
            return self.section([None] * self.rank)
        if form == "transpose":
            source = self.section((1, 0))
            return source if self.is_forall else source._replace(text=f"transpose({source.text})")
        if form == "spread":
            copied = self.rng.randrange(2)
            source = self.section(self.rng.sample([None, 1 - copied], 2))
            text = f"spread({source.text}, {copied + 1}, max(0, {self.counts[copied]}))"
            return source if self.is_forall else source._replace(text=text)
        source = self.section(range(self.rank))
        return self.shifted(source) if form == "cshift" and not self.is_forall else source

    def elements(self, n: int) -> list[Shape]:
        return [tuple(self.lower + p for p in position) for position in positions((self.scale * n,) * self.rank)]

    def outcome(self, accesses: Accesses, n: int) -> list[int]:
        old = {element: place * 389 % PRIME for place, element in enumerate(self.elements(n), 1)}
        return [sum(weight * old[read] for weight, read in enumerate(accesses[element], 1))
                if element in accesses else value for element, value in old.items()]

    def statement(self, left: Operand, operands: Sequence[Operand]) -> str:
        right = " + ".join(f"{weight}*{x.text}" if weight > 1 else x.text for weight, x in enumerate(operands, 1))
        control = ", ".join(f"{index}=0:{count.plus(Affine(-1))}" for index, count in zip("ij", self.counts))
        return (f"forall ({control}) " if self.is_forall else "") + f"{left.text} = {right}"

    def procedures(self, number: int, statement: str, runs: Sequence[tuple[int, int]]) -> list[str]:
        bounds = commas([f"{self.lower}:{Affine(self.lower - 1, self.scale)}"] * self.rank)
        size = f"({self.scale}*n)**{self.rank}"
        return ["subroutine assign(a, n, k)", *indent([
                    "integer, intent(in) :: n, k", f"integer, intent(inout) :: a({bounds})", "integer :: i, j",
                    statement]), "end subroutine",
                f"subroutine case{number}(z)", *indent([
                    "integer, intent(in) :: z", f"integer :: a({len(self.elements(SIZES[-1]))}), run, n",
                    f"integer, parameter :: sizes(*) = [{', '.join(str(n) for n, _ in runs)}]",
                    f"integer, parameter :: offsets(*) = [{', '.join(str(k) for _, k in runs)}]",
                    f"print '(a,i0)', 'case ', {number}", "do run = 1, size(sizes) + z", *indent([
                        "n = sizes(run)", f"call fill(a, {size}, 0)", "call assign(a, n, offsets(run))",
                        f"print '(*(i0,1x))', a(:{size})"]), "end do"]), "end subroutine"]

    def case(self, number: int) -> PlanCase:
        left = self.section(range(self.rank))
        operands = [self.operand() for _ in range(self.rng.randint(1, 3))]
        statement = self.statement(left, operands)

        def accesses(n: int, k: int) -> Accesses:
            shape, inside = self.shape(n, k), set(self.elements(n))
            found = {left.element(p, n, k): [x.element(p, n, k) for x in operands] for p in positions(shape)}
            need(all(inside.issuperset([written, *reads]) for written, reads in found.items()))
            if not found and not self.is_forall:  # an empty section may still have subscripts that are out of bounds
                need(not any(shape) and all(s.at(n, k) - self.lower in range(self.scale * n) for s in self.scalars))
            return found
        runs = dict(valid_runs(accesses, SIZES, OFFSETS if re.search(r"\bk\b", statement) else [0]))
        need(any(len(found) > 3 for found in runs.values()))
        source = module(f"case{number}_module", ["use support"], self.procedures(number, statement, list(runs)))
        expected = [value for (n, _), found in runs.items() for value in self.outcome(found, n)]
        return PlanCase(number, "plan", [], source, [f"call case{number}(z)"], expected, statement, accesses)


def valid_runs(accesses: Callable[[int, int], Accesses], sizes: Sequence[int],
               offsets: Sequence[int]) -> Iterator[tuple[tuple[int, int], Accesses]]:
    for n, k in itertools.product(sizes, offsets):
        try:
            yield (n, k), accesses(n, k)
        except Invalid:
            pass


def is_real(case: PlanCase, reason: str, witness: re.Match[str]) -> bool:
    """Is the lost element written, and read for the new value of the other, in a valid run with the values named?"""
    given = {name: [int(value)] for name, value in re.findall(r"\b([nk]) = (-?\d+)", reason[:witness.start()])}
    lost, reader = (tuple(map(int, text.split(","))) if text else None for text in witness.groups())
    runs = valid_runs(case.accesses, given.get("n", WITNESS_SIZES), given.get("k", WITNESS_OFFSETS))
    return any(lost in found and lost in reads and reader in (None, written) and written != lost
               for _, found in runs for written, reads in found.items())


def false_witnesses(judge: Judge, cases: Sequence[Case]) -> list[Failure]:
    failures = []
    for case in cases:
        if not isinstance(case, PlanCase):
            continue
        with tempfile.TemporaryDirectory() as folder:
            command = Judge(judge.compiler[:1], apart=False).write([case], Path(folder))
            status, output = execute([*command, "--explain=json", "-fsyntax-only"], folder)
        if status:
            failures.append(Failure([case], ending("--explain", status, output)))
            continue
        for reason in (report["reason"] for report in json.loads(output)["statements"]):
            if not all(is_real(case, reason, witness) for witness in WITNESS.finditer(reason)):
                failures.append(Failure([case], f"false witness for {case.statement}: {reason}"))
    return failures
