"""Time loops: stencils, boundaries, sources, records, rotations and exits, on grids of several sizes."""

import itertools
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .program import Case, module
from .values import PRIME, indent

NAMES = "abc"
HALO = 2
INDICES = "ijk"


@dataclass
class Grid:
    """The oracle's state. Arrays are flat, and positions count from 0."""
    shape: tuple[int, ...]
    arrays: dict[str, list[int]]
    history: list[int]
    step: int = 0
    total: int = 0
    has_exited: bool = False
    printed: list[int] = field(default_factory=list)

    def offset(self, position: Sequence[int]) -> int:
        return sum(p * math.prod(self.shape[:d]) for d, p in enumerate(position))

    def box(self, ranges: Sequence[Sequence[int]]) -> list[int]:
        parts = [[p * math.prod(self.shape[:d]) for p in along] for d, along in enumerate(ranges)]
        return [sum(point) for point in itertools.product(*reversed(parts))]


Action = Callable[[Grid], None]
Statement = tuple[list[str], Action]
Term = tuple[int, str, list[int]]


def shifted(name: str, shift: Sequence[int]) -> str:
    for d, s in enumerate(shift):
        name = f"cshift({name},{s},{d + 1})" if s else name
    return name


class StepGenerator:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.rank = rng.choice((1, 2, 2, 2, 3))
        self.storage = rng.choice(("explicit", "assumed", "allocatable", "allocatable", "pointer", "module"))
        common = rng.choice((1, 0, -2))
        is_rotated = self.storage in ("allocatable", "pointer")
        self.lower = {name: common if is_rotated or rng.random() < 0.7 else rng.choice((1, 0, 5)) for name in NAMES}
        self.is_periodic = rng.random() < 0.4
        self.descends = not self.is_periodic and rng.random() < 0.3  # as upwind schemes make the sweeps do
        self.helpers: list[str] = []
        self.read = NAMES[0]  # by the latest stencil
        self.colons = ",".join(":" * self.rank)

    def subscript(self, name: str, position: str) -> str:
        return f"{position}{self.lower[name]:+}"

    def element(self, name: str, positions: Sequence[str]) -> str:
        return f"{name}({','.join(p if p == ':' else self.subscript(name, p) for p in positions)})"

    def interior(self, name: str, shift: Sequence[int]) -> str:
        ranges = [f"{HALO + s + self.lower[name]}:n{d}{s - HALO - 1 + self.lower[name]:+}" for d, s in enumerate(shift)]
        return f"{name}({','.join(ranges)})"

    def terms(self, names: Sequence[str]) -> list[Term]:
        terms = []
        for _ in range(self.rng.randint(1, 3)):
            name = self.rng.choice(names)
            for _ in range(2):
                shift = [self.rng.choice((0, 0, -1, 1)) for _ in range(self.rank - 1)]
                last = self.rng.choice((0, -1, -1, -2) if self.descends else (0, -1, 1, -1, 1, -2, 2))
                terms.append((self.rng.randint(1, 9), name, [*shift, last]))
        return terms

    def stencil(self) -> Statement:
        target, rng = self.read, self.rng
        if self.is_periodic and rng.random() < 0.6:
            return self.periodic_stencil()
        spelling = rng.choice(("array", "array", "work", "loops", "loops", "concurrent", "helper") * 3 + ("backward",))
        if spelling == "loops" and self.is_periodic and rng.random() < 0.8:
            spelling = "concurrent"
        if spelling == "loops" and self.descends:
            spelling = "backward"
        if spelling == "helper" and self.storage == "pointer":
            spelling = "array"
        terms = self.terms([name for name in NAMES if name != target or spelling != "concurrent"])
        self.read = terms[0][1]
        if spelling in ("array", "work", "helper"):
            value = f"modulo({' + '.join(f'{c}*{self.interior(n, s)}' for c, n, s in terms)} + it, prime)"
            written = self.interior(target, [0] * self.rank)
            lines = [f"w = {value}", f"{written} = w"] if spelling == "work" else [f"{written} = {value}"]
        else:
            lines = self.loop_nest(spelling, target, terms)

        def action(grid: Grid) -> None:
            points = grid.box([range(HALO, extent - HALO) for extent in grid.shape])
            sees_new = spelling in ("loops", "backward")
            reads = [(c, grid.arrays[n] if sees_new else grid.arrays[n][:], grid.offset(s)) for c, n, s in terms]
            for point in reversed(points) if spelling == "backward" else points:
                grid.arrays[target][point] = (sum([c * x[point + o] for c, x, o in reads]) + grid.step) % PRIME
        return self.in_helper(lines) if spelling == "helper" else lines, action

    def loop_nest(self, spelling: str, target: str, terms: Sequence[Term]) -> list[str]:
        def at(name: str, shift: Sequence[int]) -> str:
            return self.element(name, [f"{INDICES[d]}{s:+}" for d, s in enumerate(shift)])
        value = " + ".join(f"{c}*{at(n, s)}" for c, n, s in terms)
        lines = [f"{at(target, [0] * self.rank)} = modulo({value} + it, prime)"]
        for d in range(self.rank):
            index, last = INDICES[d], f"n{d}-{HALO + 1}"
            head = {"loops": f"{index} = {HALO}, {last}", "backward": f"{index} = {last}, {HALO}, -1",
                    "concurrent": f"concurrent ({index} = {HALO}:{last})"}[spelling]
            lines = [f"do {head}", *indent(lines), "end do"]
        return lines

    def periodic_stencil(self) -> Statement:
        target, in_loops = self.read, self.rng.random() < 0.4
        terms = self.terms([name for name in NAMES if name != target or not in_loops])
        if self.rng.random() < 0.8:  # reads on one side only would be ordered, and so not tiled
            terms += [(1, name, [-s for s in shift]) for _, name, shift in terms if name == target][:2]
        self.read = terms[0][1]
        spell = self.wrapped_element if in_loops else shifted
        value = f"modulo({' + '.join(f'{c}*{spell(n, s)}' for c, n, s in terms)} + it, prime)"
        lines = [f"{self.element(target, INDICES[:self.rank] if in_loops else ':' * self.rank)} = {value}"]
        for d in range(self.rank * in_loops):
            lines = [f"do {INDICES[d]} = 0, n{d}-1", *indent(lines), "end do"]

        def action(grid: Grid) -> None:
            sums = [grid.step] * math.prod(grid.shape)
            for c, name, shift in terms:
                points = grid.box([[(p + s) % n for p in range(n)] for n, s in zip(grid.shape, shift)])
                sums = [total + c * grid.arrays[name][point] for total, point in zip(sums, points)]
            grid.arrays[target] = [total % PRIME for total in sums]
        return lines, action

    def wrapped_element(self, name: str, shift: Sequence[int]) -> str:
        def position(i: str, n: str, s: int) -> str:
            is_outside, back = (f"{i}{s:+} >= {n}", f"-{n}") if s > 0 else (f"{i}{s:+} < 0", f"+{n}")
            spellings = [f"modulo({i}{s:+},{n})", f"mod({i}{s:+}+{n},{n})",
                         f"merge({i}{s:+}{back},{i}{s:+},{is_outside})"]
            edge, other = (f"{n}-1", "0") if s > 0 else ("0", f"{n}-1")
            spellings += [f"merge({other},{i}{s:+},{test})" for test in (f"{i} == {edge}", is_outside) if abs(s) == 1]
            return self.rng.choice(spellings) if s else i
        return self.element(name, [position(INDICES[d], f"n{d}", s) for d, s in enumerate(shift)])

    def in_helper(self, lines: list[str]) -> list[str]:
        name, extents = f"sweep{len(self.helpers)}", self.extents()
        shapes = ", ".join(f"{n}({','.join([f'{self.lower[n]}:'] * self.rank)})" for n in NAMES)
        self.helpers += [f"subroutine {name}(a, b, c, it, {extents})",
                         *indent([f"integer :: {shapes}, it, {extents}", *lines]), "end subroutine"]
        return [f"call {name}(a, b, c, it, {extents})"]

    def copy(self) -> Statement:
        target, source = self.rng.sample(NAMES, 2)
        return [f"{target} = {source}"], lambda grid: grid.arrays.update({target: grid.arrays[source][:]})

    def boundary(self) -> Statement:
        target, rng = self.rng.choice(NAMES), self.rng
        source, along = rng.choice((target, target, rng.choice(NAMES))), rng.randrange(self.rank)
        # Negative positions count from the end.
        edges = rng.choice(([(0, 1)], [(-1, -3)], [(1, 2), (-2, -3)], [(0, 0), (-1, -1)], [(0, 2), (-1, -2)]) * 3
                           + ([(0, -2), (-1, 1)],))
        if self.is_periodic and rng.random() < 0.6:
            along, edges = self.rank - 1, rng.choice(([(0, -2), (-1, 1)], [(1, -3), (-2, 2)], [(-1, 0)], [(0, -1)]))
        in_loop = self.rank == 2 and rng.random() < 0.5

        def face(name: str, position: int) -> str:
            text = f"n{along}{position}" if position < 0 else str(position)
            return self.element(name, [text if d == along else "i" if in_loop else ":" for d in range(self.rank)])
        lines = [f"{face(target, to)} = modulo({face(source, origin)} + it, prime)" for to, origin in edges]

        def action(grid: Grid) -> None:
            for to, origin in edges:
                n = grid.shape[along]
                ranges = [range(1) if d == along else range(extent) for d, extent in enumerate(grid.shape)]
                stride = math.prod(grid.shape[:along])
                for point in grid.box(ranges):
                    value = grid.arrays[source][point + origin % n * stride]
                    grid.arrays[target][point + to % n * stride] = (value + grid.step) % PRIME
        return [f"do i = 0, n{1 - along}-1", *indent(lines), "end do"] if in_loop else lines, action

    def point(self) -> tuple[list[str], Callable[[Grid], int]]:
        divisor, moves = self.rng.choice((2, 3, 7)), self.rng.random() < 0.3
        texts = [f"mod(3*it,n{d})" if moves else f"n{d}/{divisor}" for d in range(self.rank)]
        return texts, lambda grid: grid.offset([3 * grid.step % n if moves else n // divisor for n in grid.shape])

    def source(self) -> Statement:
        name, (positions, place), last = self.rng.choice(NAMES), self.point(), self.rng.choice((4, 1000))
        element = self.element(name, positions)

        def action(grid: Grid) -> None:
            if grid.step < last:
                grid.arrays[name][place(grid)] = (grid.arrays[name][place(grid)] + grid.step) % PRIME
        return [f"{f'if (it < {last}) ' * (last < 1000)}{element} = modulo({element} + it, prime)"], action

    def record(self) -> Statement:
        name, (positions, place) = self.rng.choice(NAMES), self.point()

        def action(grid: Grid) -> None:
            grid.history[grid.step - 1] += grid.arrays[name][place(grid)]
        return [f"history(it) = history(it) + {self.element(name, positions)}"], action

    def rotation(self) -> Statement:
        if self.storage not in ("allocatable", "pointer"):
            return self.copy()
        ring = self.rng.sample(NAMES, self.rng.choice((2, 3)))
        moves = zip(["spare", *ring], [*ring, "spare"])
        lines = [f"{to} => {origin}" if self.storage == "pointer" else f"call move_alloc({origin}, {to})"
                 for to, origin in moves]
        return lines, lambda grid: grid.arrays.update(zip(ring, [grid.arrays[name] for name in ring[1:] + ring[:1]]))

    def shift(self) -> Statement:
        (target, source), along = self.rng.sample(NAMES, 2), self.rng.choice((0, self.rank - 1))

        def action(grid: Grid) -> None:
            stride, n, old = math.prod(grid.shape[:along]), grid.shape[along], grid.arrays[source]
            grid.arrays[target] = [old[p + stride - stride * n * (p // stride % n == n - 1)] for p in range(len(old))]
        return [f"{target} = cshift({source}, 1, {along + 1})"], action

    def check(self) -> Statement:
        name, period = self.rng.choice(NAMES), self.rng.choice((2, 4, 5, 7))
        deed = self.rng.choice(("print", "count", "exit"))
        value = f"modulo(sum({name}), prime)"
        line = {"print": f"print *, {value}", "count": f"total = total + {value}",
                "exit": f"if (mod({value}, 3) == 0) exit"}[deed]

        def action(grid: Grid) -> None:
            if grid.step % period == 0:
                seen = sum(grid.arrays[name]) % PRIME
                grid.printed += [seen] * (deed == "print")
                grid.total += seen * (deed == "count")
                grid.has_exited = deed == "exit" and seen % 3 == 0
        return [f"if (mod(it, {period}) == 0) then", "  " + line, "end if"], action

    def counter(self) -> Statement:
        def action(grid: Grid) -> None:
            grid.total = (3 * grid.total + grid.step) % PRIME
        return ["total = modulo(3*total + it, prime)"], action

    def extents(self) -> str:
        return ", ".join(f"n{d}" for d in range(self.rank))

    def bounds(self, name: str) -> str:
        return f"{name}({','.join(f'{self.lower[name]}:n{d}{self.lower[name] - 1:+}' for d in range(self.rank))})"

    def procedures(self, number: int, body: list[str]) -> list[str]:
        extents, shaped = self.extents(), ", ".join(map(self.bounds, NAMES))
        deferred = ", ".join(f"{name}({self.colons})" for name in (*NAMES, "spare"))
        assumed = ", ".join(f"{name}({','.join([f'{self.lower[name]}:'] * self.rank)})" for name in NAMES)
        declaration = {"explicit": f"integer :: {shaped}", "assumed": f"integer :: {assumed}", "module": "",
                       "allocatable": f"integer, allocatable :: {deferred}",
                       "pointer": f"integer, pointer :: {deferred}"}
        are_dummies = self.storage in ("explicit", "assumed")
        dummies = "a, b, c, " * are_dummies
        loop = ["do it = 1, steps", *indent(body), "end do"]
        if self.rng.random() < 0.2:
            loop = ["it = 0", "do while (it < steps)", *indent(["it = it + 1", *body]), "end do"]
        start = [f"{name} = reshape([(modulo((i + {7 * at})*389, prime), i = 0, size({name}) - 1)], shape({name}))"
                 for at, name in enumerate(NAMES)]
        weights = "[(mod(i, 13) + 1, i = 0, size(a) - 1)]"
        sums = ", ".join(f"modulo(sum(pack({name}, .true.)*{weights}), prime)" for name in NAMES)
        work = ",".join(f"n{d}-{2 * HALO}" for d in range(self.rank))
        run = [f"integer, intent(in) :: {extents}, steps", declaration[self.storage],
               f"integer :: i, j, k, it, total, history(steps), w({work})",
               *[f"allocate({shaped})"] * (not are_dummies),
               *start, "total = 0", "history = 0", *loop, f"print *, {sums}, total, history",
               *["deallocate(a, b, c)"] * (not are_dummies)]
        caller = [f"integer, intent(in) :: {extents}, steps", *[f"integer :: {shaped}"] * are_dummies,
                  f"call run({dummies}{extents}, steps)"]
        return [*self.helpers, f"subroutine run({dummies}{extents}, steps)", *indent(run), "end subroutine",
                f"subroutine case{number}({extents}, steps)", *indent(caller), "end subroutine"]

    def oracle(self, shape: tuple[int, ...], steps: int, actions: Sequence[Action]) -> list[int]:
        arrays = {name: [(p + 7 * at) * 389 % PRIME for p in range(math.prod(shape))] for at, name in enumerate(NAMES)}
        grid = Grid(shape, arrays, [0] * steps)
        for grid.step, action in itertools.product(range(1, steps + 1), actions):
            if not grid.has_exited:
                action(grid)
        sums = [sum(x * (p % 13 + 1) for p, x in enumerate(grid.arrays[name])) % PRIME for name in NAMES]
        return [*grid.printed, *sums, grid.total, *grid.history]

    def case(self, number: int) -> Case:
        rng = self.rng
        makers = [self.stencil] + [self.boundary] * 3 + [self.copy, self.rotation, self.source, self.record] * 2
        others = rng.choices([*makers, self.check, self.check, self.counter, self.shift], k=rng.randint(0, 5))
        statements = [make() for make in rng.sample([self.stencil] * 2 + others, len(others) + 2)]
        uses = ["use support, only: prime"]
        shared = [f"integer, allocatable :: {', '.join(f'{name}({self.colons})' for name in NAMES)}"]
        source = module(f"case{number}_module", uses, self.procedures(number, [x for s in statements for x in s[0]]),
                        shared * (self.storage == "module"))
        # The first is too small for a tile, and the last is large enough for a window.
        large = {1: (1300,), 2: (rng.choice((34, 600)), rng.choice((7, 42))), 3: (11, 11, 28)}[self.rank]
        shapes = [(rng.randint(3, 5),) * self.rank, (6,) * (self.rank - 1) + (rng.randint(8, 30),),
                  (600, 9) if math.prod(large) > 9000 else large]
        if self.is_periodic:  # the seam takes several columns in each step
            shapes[1:] = [(5,) * (self.rank - 1) + (rng.randint(20, 70),),
                          {1: (1300,), 2: (rng.choice((12, 140, 270)), rng.randint(50, 99)), 3: (5, 5, 90)}[self.rank]]
        calls, expected = [f"print *, 'case {number}'"], []
        for shape, steps in zip(shapes, (3, rng.randint(0, 20), rng.randint(2, 6))):
            calls.append(f"call case{number}({', '.join(f'z + {n}' for n in (*shape, steps))})")
            expected += self.oracle(shape, steps, [action for _, action in statements])
        return Case(number, "steps", [], source, calls, expected)
