"""Bounds and strides of kind 8 at the ends of their range.

A case has arrays whose bounds lie near HUGE, -HUGE or 1, and a few statements over triplets that may be empty, reach
far past the array or take one huge step. No expression in the source overflows. In rank 2, all the rows are alike.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from .program import Case, module
from .values import PRIME, Invalid, indent, need

HUGE = 2**63 - 1
ROWS = 3
FACTORS = {"a": 389, "b": 97}  # of each array's first values


class Triplet(NamedTuple):
    parts: tuple[str, str, str]
    first: int
    last: int
    step: int

    @property
    def trips(self) -> int:
        return max(0, (self.last - self.first + self.step) // self.step)

    def values(self, most: int = HUGE) -> list[int]:
        return [self.first + trip * self.step for trip in range(min(most, self.trips))]

    def text(self, separator: str = ":") -> str:
        return separator.join(self.parts[:2] if self.parts[2] == "1" else self.parts)


class LimitGenerator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.n = rng.choice((5, 9, 40, 700))
        self.lo = rng.choice((1, 0, -HUGE, -HUGE + 1, HUGE - self.n + 1, HUGE - self.n, 2**62, -2**62))
        self.hi = self.lo + self.n - 1
        self.rows = rng.choice((1, 1, ROWS))
        self.rank = 1 + (self.rows > 1)
        self.arrays = {name: {self.lo + p: p * factor % PRIME for p in range(self.n)}
                       for name, factor in FACTORS.items()}
        self.expected: list[int] = []

    def at(self, name: str, subscript: str) -> str:
        return f"{name}({':,' * (self.rows > 1)}{subscript})"

    def element(self, name: str, subscript: str) -> str:
        return f"{name}({'2,' * (self.rows > 1)}{subscript})"

    def show(self, text: str, *values: int) -> str:
        self.expected += values
        return f"print '(*(i0,1x))', {text}"

    def far(self) -> tuple[str, int]:
        sign, gap = self.rng.choice((1, -1)), self.rng.choice((0, 0, 1, 2, 2**62))
        return f"({'-' * (sign < 0)}({self.rng.choice(('big', 'huge(big)'))}-{gap}_8))", sign * (HUGE - gap)

    def bound(self) -> tuple[str, int]:
        gap = self.rng.choice((0, 0, 1, 2))
        return self.rng.choice([(f"lo+{gap}", self.lo + gap), (f"hi-{gap}", self.hi - gap)] * 2 + [self.far()])

    def any_triplet(self) -> Triplet:
        step = self.rng.choice([("1", 1)] * 4 + [("-1", -1), ("2", 2), ("-3", -3), ("one", 1), self.far(), self.far()])
        first, last = self.bound(), self.bound()
        return Triplet((first[0], last[0], step[0]), first[1], last[1], step[1])

    def triplet(self, count: int | None = None) -> Triplet:
        """One whose values are all subscripts."""
        for _ in range(300):
            found = self.any_triplet()
            if found.trips <= self.n and count in (None, found.trips) and all(
                    self.lo <= value <= self.hi for value in found.values()):
                if found.trips or count == 0 or self.rng.random() < 0.3:
                    return found
        raise Invalid

    def assign(self, name: str, new: dict[int, int]) -> None:
        self.arrays[name] |= {subscript: value % PRIME for subscript, value in new.items()}

    def name(self) -> str:
        return self.rng.choice("ab")

    # Statements

    def sections(self) -> list[str]:
        target, source, left = self.name(), self.name(), self.triplet()
        right, is_masked = self.triplet(left.trips), self.rng.random() < 0.3
        old = self.arrays[source]
        pairs = zip(left.values(), right.values())
        self.assign(target, {i: old[j] + 7 for i, j in pairs if old[j] % 3 or not is_masked})
        operand = self.at(source, right.text())
        return [f"where (mod({operand}, 3) /= 0) " * is_masked +
                f"{self.at(target, left.text())} = mod({operand} + 7, {PRIME})"]

    def inquiries(self) -> list[str]:
        name, triplet = self.name(), self.triplet()
        section, values = self.at(name, triplet.text()), [self.arrays[name][i] for i in triplet.values()]
        place = values.index(max(values)) + 1 if values else 0
        return [self.show(f"size({section}, kind=8), sum({section}), total({section})", self.rows * len(values),
                          *[self.rows * sum(values)] * 2),
                self.show(f"maxloc({self.element(name, triplet.text())}), maxval(lbound({name}, kind=8), "
                          f"[{'.false., ' * (self.rows > 1)}.true.]), ubound({name}, {self.rank}, 8)",
                          place, self.lo, self.hi)]

    def loop_with_exit(self) -> list[str]:
        triplet, most = self.any_triplet(), self.rng.choice((1, 3, 70))
        values = triplet.values(most)
        need(len(values) == most or abs(triplet.first + triplet.trips * triplet.step) <= HUGE)
        final = values[-1] if len(values) == most else triplet.first + triplet.trips * triplet.step
        return ["trips = 0", f"do i = {triplet.text(', ')}", "  trips = trips + 1", f"  if (trips == {most}) exit",
                "end do", self.show("trips, i", len(values), final)]

    def loops(self) -> list[str]:
        """Two in a row, which may be fused."""
        triplet, lines = self.triplet(), []
        form = self.rng.choice(("do i = {}", "do concurrent (i = {})", "forall (i = {})"))
        is_counted = form.startswith("do i")
        need(not is_counted or abs(triplet.first + triplet.trips * triplet.step) <= HUGE)
        for target, source in (("a", "b"), ("b", "a")):
            self.assign(target, {i: self.arrays[source][i] + i - self.lo for i in triplet.values()})
            lines += [form.format(triplet.text(", " if is_counted else ":")),
                      f"  {self.at(target, 'i')} = mod({self.at(source, 'i')} + int(i - lo), {PRIME})",
                      f"end {form.split()[0]}"]
        return lines

    def constructor(self) -> list[str]:
        name, triplet = self.name(), self.triplet()
        need(abs(triplet.first + triplet.trips * triplet.step) <= HUGE)
        items = f"[({self.element(name, 'i')}, i = {triplet.text(', ')})]"
        return [self.show(f"size({items}), sum({items})", triplet.trips,
                          sum(self.arrays[name][i] for i in triplet.values()))]

    def stencil(self) -> list[str]:
        """In place, or through a work array; by sections, or by an index."""
        name, via = self.name(), self.rng.choice(("", "w"))
        old = self.arrays[name]
        self.assign(name, {i: old[i - 1] + 2 * old[i + 1] for i in range(self.lo + 1, self.hi)})
        head, here, before, after = self.rng.choice((
            ("", "lo+1:hi-1", "lo:hi-2", "lo+2:hi"), ("", "lo+1:hi-1", ":hi-2", "lo+2:"),
            ("forall (i = lo+1:hi-1) ", "i", "i-1", "i+1")))
        value = f"mod({self.at(name, before)} + 2*{self.at(name, after)}, {PRIME})"
        lines = [f"{head}{self.at(via or name, here)} = {value}"]
        return lines + [f"{head}{self.at(name, here)} = {self.at(via, here)}"] * bool(via)

    def shift(self) -> list[str]:
        name, is_circular = self.name(), self.rng.random() < 0.5
        (text, count), old = self.rng.choice((self.far(), ("one", 1), ("-2", -2))), self.arrays[name]
        self.assign(name, {i: old[self.lo + (i - self.lo + count) % self.n] if is_circular else old.get(i + count, 0)
                           for i in old})
        return [f"{name} = {'cshift' if is_circular else 'eoshift'}({name}, {text}, dim={self.rank})"]

    def allocation(self) -> list[str]:
        (first, low), (last, high) = self.bound(), self.bound()
        need(high - low < self.n)
        size = max(0, high - low + 1)
        return [f"allocate (held({first}:{last}), source=3)",
                self.show("size(held), sum(held), lbound(held, 1, 8)", size, 3 * size, low if size else 1),
                "deallocate (held)"]

    # The program

    def statements(self) -> list[str]:
        forms: list[Callable[[], list[str]]] = [
            self.sections, self.sections, self.inquiries, self.loop_with_exit, self.loops, self.loops, self.constructor,
            self.stencil, self.stencil, self.shift, self.allocation]
        lines = [line for form in self.rng.choices(forms, k=4) for line in form()]
        return lines + [self.show(self.element(name, ":"), *values.values()) for name, values in self.arrays.items()]

    def declarations(self, is_constant: bool) -> list[str]:
        bounds, deferred = f"({f'{ROWS},' * (self.rows > 1)}lo:hi)", f"({':,' * (self.rows > 1)}:)"
        lines = ["integer(8), intent(in) :: big, one" + ", lo, hi" * (not is_constant)]
        lines += [f"integer(8), parameter :: lo = {self.lo}_8, hi = {self.hi}_8"] * is_constant
        lines += ["integer(8) :: i", "integer :: trips", "integer, allocatable :: held(:)"]
        attribute = self.rng.choice(("", "", "allocatable", "pointer"))
        if not attribute:
            return lines + [f"integer, dimension{bounds} :: a, b, w"]
        return lines + [f"integer, {attribute}, dimension{deferred} :: a, b, w",
                        f"allocate (a{bounds}, b{bounds}, w{bounds})"]

    def case(self, number: int) -> Case:
        is_constant = self.rng.random() < 0.3
        body = self.declarations(is_constant) + [f"do trips = 0, {self.n - 1}"]
        body += [f"  {self.at(name, 'lo+trips')} = mod(trips*{factor}, {PRIME})" for name, factor in FACTORS.items()]
        body += ["end do", *self.statements()]
        offset = self.rng.choice(("+z", "+z", ""))
        actuals = [f"{value}_8{offset}" for value in (HUGE, 1, self.lo, self.hi)[:2 if is_constant else 4]]
        procedures = [
            "integer function total(x)", f"  integer, intent(in) :: x({':,' * (self.rows > 1)}:)", "  total = sum(x)",
            "end function", f"subroutine work(big, one{', lo, hi' * (not is_constant)})", *indent(body),
            "end subroutine",
            f"subroutine case{number}(z)", *indent(["integer, intent(in) :: z", f"print '(a,i0)', 'case ', {number}",
                                                    f"call work({', '.join(actuals)})"]), "end subroutine"]
        return Case(number, "limits", [], module(f"case{number}_module", [], procedures), [f"call case{number}(z)"],
                    self.expected)
