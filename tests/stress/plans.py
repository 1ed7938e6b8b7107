"""The copy analysis against brute force.

A case is one assignment to `a`, whose subscripts depend on the arguments n and k. It is compiled once, and run for
every small n and k that keep it in bounds. What it must print follows from the list of its accesses.
"""

import itertools
import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .program import Case, module
from .values import PRIME, Invalid, Shape, commas, indent, need, positions

SIZES, OFFSETS = range(8), range(-3, 4)
FORMS = {"sections": 5, "forall": 3, "where": 1, "pointer": 1, "allocatable": 2}  # and how often each is drawn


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


ONE, K = Affine(1), Affine(0, 0, 1)


class Operand(NamedTuple):
    text: str
    element: Callable[[Shape, int, int], Shape]  # the subscripts of `a` at a position, given n and k; () for a zero


class Run(NamedTuple):
    reads: dict[Shape, list[Shape]]  # for each element that is written, those that its new value reads
    reallocates: bool
    conforms: bool  # even the elements that EOSHIFT drops are in bounds


@dataclass(frozen=True)
class PlanCase(Case):
    statement: str
    run: Callable[[int, int], Run]


class PlanGenerator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.form = rng.choices(list(FORMS), list(FORMS.values()))[0]
        self.is_forall = self.form == "forall"
        self.rank = rng.choice((1, 1, 2))
        self.indexed = range(rng.randrange(self.rank), self.rank) if self.is_forall else range(0)  # the rest: triplets
        self.lower = rng.choice((1, 1, 0, -2))
        self.scale = rng.choice((1, 1, 1, 2))  # each extent of `a` is scale*n
        counts = [Affine(0, 1), Affine(0, 1), Affine(-1, 1), Affine(-2, 1), Affine(-3, 1), Affine(0, 1, -1), Affine(3)]
        counts += [Affine(1, 1), Affine(0, 1)] * (self.form == "allocatable")
        self.counts = [rng.choice(counts)] * self.rank if rng.random() < 0.6 else rng.choices(counts, k=self.rank)
        self.scalars: list[Affine] = []  # the subscripts that are not triplets
        self.pieces: list[tuple[Affine, Affine]] = []  # the two lengths in each constructor
        self.has_only_constructors = False  # to give it a shape
        self.shifted_sections: list[Operand] = []

    def constructor_sizes(self, n: int, k: int) -> list[int]:
        return [sum(max(0, length.at(n, k)) for length in lengths) for lengths in self.pieces]

    def shape(self, n: int, k: int) -> Shape:
        if self.has_only_constructors:
            return (self.constructor_sizes(n, k)[0],)
        return tuple(max(0, count.at(n, k)) for count in self.counts)

    def elements(self, shape: Shape) -> list[Shape]:
        return [tuple(self.lower + p for p in position) for position in positions(shape)]

    def declared_shape(self, n: int) -> Shape:
        return (self.scale * n,) * self.rank

    # Operands

    def first_subscript(self, count: Affine, step: int) -> Affine:
        """Near the end of `a` from which the step leads inwards, or as far in as the count allows."""
        bottom, top = Affine(self.lower), Affine(self.lower - 1, self.scale)
        near, far = (bottom, top) if step > 0 else (top, bottom)
        inwards = 1 if step > 0 else -1
        gap = self.rng.choice((Affine(0), Affine(0), ONE, ONE, Affine(2), K))
        if self.rng.random() < 0.6:
            return near.plus(gap, inwards)
        return far.plus(count.plus(ONE, -1), -step).plus(gap, -inwards)

    def section_at(self, order: Sequence[int | None], firsts: Sequence[Affine], counts: Sequence[Affine],
                   steps: Sequence[int]) -> Operand:
        def subscript(dim: int | None, first: Affine, count: Affine, step: int) -> str:
            if dim is None:
                return str(first)
            if dim in self.indexed:
                return f"{first}{step:+}*{'ij'[dim]}"
            return f"{first}:{first.plus(count.plus(ONE, -1), step)}:{step}"
        return Operand(f"a({commas(map(subscript, order, firsts, counts, steps))})", lambda position, n, k: tuple(
            first.at(n, k) + step * position[dim or 0] for dim, first, step in zip(order, firsts, steps)))

    def section(self, order: Sequence[int | None], length: Affine | None = None) -> Operand:
        """Dimension d of `a` follows the statement's dimension order[d], or has one subscript if that is None."""
        steps = [0 if dim is None else self.rng.choice((1, 1, 1, -1, self.scale, -self.scale)) for dim in order]
        counts = [ONE if dim is None else length or self.counts[dim] for dim in order]
        firsts = [self.first_subscript(count, step or self.rng.choice((1, -1))) for count, step in zip(counts, steps)]
        self.scalars += [first for first, step in zip(firsts, steps) if not step]
        return self.section_at(order, firsts, counts, steps)

    def shifted(self, source: Operand, is_circular: bool) -> Operand:
        dim, shift = self.rng.randrange(self.rank), self.rng.choice((ONE, Affine(-1), Affine(2), K))
        self.shifted_sections.append(source)

        def element(position: Shape, n: int, k: int) -> Shape:
            along, extent = position[dim] + shift.at(n, k), self.shape(n, k)[dim]
            moved = position[:dim] + (along % extent,) + position[dim + 1:]
            return source.element(moved, n, k) if is_circular or along in range(extent) else ()
        return Operand(f"{'cshift' if is_circular else 'eoshift'}({source.text}, {shift}, dim={dim + 1})", element)

    def scrambled(self, source: Operand) -> Operand:
        """Its first subscript goes through a function that is not affine. `v` is as `declarations` fills it."""
        functions: list[tuple[str, Callable[[int, int, int], int]]] = [
            ("v({})", lambda s, n, k: self.lower + 3 * s % (self.scale * n)),
            (f"{self.lower}+modulo({{}}+k,{self.scale}*n)", lambda s, n, k: self.lower + (s + k) % (self.scale * n)),
            ("k*({})", lambda s, n, k: k * s)]
        template, function = self.rng.choice(functions if 0 in self.indexed else functions[:1])
        first, *others = source.text[2:-1].split(",")

        def element(position: Shape, n: int, k: int) -> Shape:
            subscripts = source.element(position, n, k)
            need(n > 0 and (self.is_inside(subscripts, n) or not template.startswith("v")))
            return function(subscripts[0], n, k), *subscripts[1:]
        return Operand(f"a({commas([template.format(first), *others])})", element)

    def joined(self) -> Operand:
        """A constructor of two pieces. No element is negative, so PACK keeps them all."""
        length = self.rng.choice((ONE, Affine(2), K, self.counts[0].plus(ONE, -1)))
        rest = self.counts[0].plus(length, -1)
        self.pieces.append((length, rest))
        front, back = self.section([0], length), self.section([0], rest)
        first, _, step = back.text[2:-1].split(":")
        spelling = self.rng.choice((back.text, f"pack({back.text}, {back.text} >= 0)",
                                    f"(a({first}{int(step):+}*j), j=0,{rest.plus(ONE, -1)})"))
        return Operand(f"[{front.text}, {spelling}]", lambda position, n, k: (
            front.element(position, n, k) if position[0] < length.at(n, k)
            else back.element((position[0] - max(0, length.at(n, k)),), n, k)))

    def operand(self) -> Operand:
        forms = ["section"] * 5 + ["element", "scrambled"] + ["transpose", "spread", "spread"] * (self.rank - 1)
        forms += [] if self.is_forall else ["cshift", "eoshift"] + ["joined"] * (2 - self.rank)
        form = self.rng.choice(forms)
        if form == "element":
            return self.section([None] * self.rank)
        if form == "joined":
            return self.joined()
        if form == "transpose":
            source = self.section((1, 0))
            return source if self.is_forall else source._replace(text=f"transpose({source.text})")
        if form == "spread":
            copied = self.rng.randrange(2)
            source = self.section(self.rng.sample([None, 1 - copied], 2))
            text = f"spread({source.text}, {copied + 1}, max(0, {self.counts[copied]}))"
            return source if self.is_forall else source._replace(text=text)
        source = self.section(range(self.rank))
        if form == "scrambled":
            return self.scrambled(source)
        return source if form == "section" else self.shifted(source, form == "cshift")

    def related_sides(self) -> tuple[Operand, list[Operand]]:
        """Sections drawn apart seldom make a stencil, a rotation, a reversal or a transposition."""
        dims, ones = range(self.rank), [1] * self.rank
        firsts = [self.first_subscript(count, 1) for count in self.counts]
        left = self.section_at(dims, firsts, self.counts, ones)
        relation = self.rng.choice(["stencil", "rotation", "reversal"] + ["transposition"] * (self.rank - 1))
        if relation == "reversal":
            steps = self.rng.choice([steps for steps in itertools.product((1, -1), repeat=self.rank) if -1 in steps])
            starts = [firsts[d].plus(self.counts[d].plus(ONE, -1), steps[d] < 0) for d in dims]
            return left, [self.section_at(dims, starts, self.counts, steps), left]
        if relation == "transposition":
            source = self.section_at((1, 0), firsts, self.counts[::-1], ones)
            return left, [source if self.is_forall else source._replace(text=f"transpose({source.text})"), left]
        if relation == "rotation" and not self.is_forall:
            return left, [self.shifted(left, True) for _ in range(self.rng.randint(1, 2))]
        distances = self.rng.choices((ONE, ONE, Affine(0), K), k=self.rank)
        return left, [self.section_at(dims, [first.plus(distance, sign) for first, distance in zip(firsts, distances)],
                                      self.counts, ones) for sign in (-1, 1)]

    def sides(self) -> tuple[Operand, list[Operand]]:
        if self.rng.random() < 0.4:
            left, operands = self.related_sides()
        elif self.indexed == range(1, 2) and self.rng.random() < 0.5:
            left, operands = self.section((0, 1)), [self.section((None, 1))]
        elif self.rank == 1 and not self.is_forall and self.rng.random() < 0.25:
            left, operands = self.section([0]), [self.joined()]
        else:
            left, operands = self.section(range(self.rank)), [self.operand() for _ in range(self.rng.randint(1, 3))]
        arrays = [x for x in operands if ":" in x.text]
        need(operands[0] in arrays or self.form not in ("where", "allocatable"))
        if self.form == "allocatable":
            self.has_only_constructors = all(x.text.startswith("[") for x in arrays)
            left = Operand("a", lambda position, n, k: tuple(self.lower + p for p in position))
        if self.form == "pointer":
            operands[0] = operands[0]._replace(text=re.sub(r"\ba\(", "p(", operands[0].text))
        return left, operands

    # The oracle

    def is_inside(self, element: Shape, n: int) -> bool:
        return all(subscript - self.lower in range(self.scale * n) for subscript in element)

    def run(self, left: Operand, operands: Sequence[Operand], n: int, k: int) -> Run:
        shape, is_whole = self.shape(n, k), self.form == "allocatable"
        need(all(size == shape[0] for size in self.constructor_sizes(n, k)))
        reads = {left.element(p, n, k): [x.element(p, n, k) for x in operands] for p in positions(shape)}
        need(all(self.is_inside(element, n) for element in itertools.chain(*reads.values(), () if is_whole else reads)))
        if not reads and 0 not in self.indexed:  # an empty section may still have subscripts that are out of bounds
            need(not any(shape) and self.is_inside(tuple(scalar.at(n, k) for scalar in self.scalars), n))
        return Run(reads, is_whole and shape != self.declared_shape(n), all(
            self.is_inside(section.element(p, n, k), n) for section in self.shifted_sections for p in positions(shape)))

    def outcome(self, run: Run, n: int) -> list[int]:
        elements = self.elements(self.declared_shape(n))
        old = {(): 0} | {element: place * 389 % PRIME for place, element in enumerate(elements, 1)}
        new = {element: sum(weight * old[read] for weight, read in enumerate(reads, 1))
               for element, reads in run.reads.items() if self.form != "where" or old[reads[0]] % 3}
        return [(old | new)[element] for element in (run.reads if run.reallocates else elements)]

    # The program

    def statement(self, left: Operand, operands: Sequence[Operand]) -> str:
        right = " + ".join(f"{weight}*{x.text}" if weight > 1 else x.text for weight, x in enumerate(operands, 1))
        control = ", ".join(f"{'ij'[d]}=0:{self.counts[d].plus(ONE, -1)}" for d in self.indexed)
        prefixes = {"forall": f"forall ({control}) ", "where": f"where (mod({operands[0].text}, 3) /= 0) "}
        return f"{prefixes.get(self.form, '')}{left.text} = {right}"

    def declarations(self) -> list[str]:
        """And the statements that set up `a`, `p` and `v`. The TARGET attribute keeps an allocatable what it is."""
        first, last = self.lower, Affine(self.lower - 1, self.scale)
        bounds, deferred = commas([f"{first}:{last}"] * self.rank), commas([":"] * self.rank)
        by_form = {
            "allocatable": [f"integer, allocatable, target :: a({deferred})", f"allocate (a({bounds}))"],
            "pointer": [f"integer, target :: a({bounds})", f"integer, pointer :: p({deferred})", "nullify (p)",
                        "if (n >= 0) p => a"]}
        return ["integer, intent(in) :: n, k", f"integer :: i, j, v({first}:{last})",
                *by_form.get(self.form, [f"integer :: a({bounds})"]), "call fill(a, size(a), 0)",
                f"do i = {first}, {last}", f"  v(i) = {first} + modulo(3*i, {self.scale}*n)", "end do"]

    def procedures(self, number: int, statement: str, runs: Sequence[tuple[int, int]]) -> list[str]:
        return ["subroutine assign(n, k)", *indent([*self.declarations(), statement, "print '(*(i0,1x))', a"]),
                "end subroutine",
                f"subroutine case{number}(z)", *indent([
                    "integer, intent(in) :: z", "integer :: run",
                    f"integer, parameter :: sizes(*) = [{', '.join(str(n) for n, _ in runs)}]",
                    f"integer, parameter :: offsets(*) = [{', '.join(str(k) for _, k in runs)}]",
                    f"print '(a,i0)', 'case ', {number}", "do run = 1, size(sizes) + z",
                    "  call assign(sizes(run), offsets(run))", "end do"]), "end subroutine"]

    def case(self, number: int) -> PlanCase:
        left, operands = self.sides()
        statement = self.statement(left, operands)

        def run(n: int, k: int) -> Run:
            return self.run(left, operands, n, k)
        offsets = OFFSETS if re.search(r"\bk\b", statement) else [0]
        runs = {arguments: found for arguments, found in valid_runs(run, SIZES, offsets) if found.conforms}
        need(any(len(found.reads) > 3 for found in runs.values()))
        source = module(f"case{number}_module", ["use support"], self.procedures(number, statement, list(runs)))
        expected = [value for (n, _), found in runs.items() for value in self.outcome(found, n)]
        return PlanCase(number, "plan", [], source, [f"call case{number}(z)"], expected, statement, run)


def valid_runs(run: Callable[[int, int], Run], sizes: Sequence[int],
               offsets: Sequence[int]) -> Iterator[tuple[tuple[int, int], Run]]:
    for n, k in itertools.product(sizes, offsets):
        try:
            yield (n, k), run(n, k)
        except Invalid:
            pass
