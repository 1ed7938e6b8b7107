"""Draws expressions."""

import math
from collections.abc import Callable

from ..values import PRIME, Array, Shape, build, commas, flat, indent, insert, need, positions, remove, total
from .designators import Designators
from .machine import Expr, concatenate, constant, elementwise, packed


class Expressions(Designators):
    """Each method returns an expression of exactly the shape asked for."""

    def nested_form(self, shape: Shape) -> Expr:
        draw: Callable[[Shape], Expr] = getattr(self, self.rng.choice(self.nested))
        return draw(shape)

    def leaf(self, shape: Shape) -> Expr:
        if self.left and self.left[0] == shape and self.chance(0.2):
            return self.left[1]
        must = [n for n in self.ranges if n != "i" and not shape and self.chance(0.8)]
        name = self.rng.choice(self.targets) if self.chance(0.85) else "b"
        return self.reference(name, shape, must=must[:len(self.variables[name].lower)])

    def combine(self, x: Expr, y: Expr) -> Expr:
        forms: list[tuple[str, Callable[[int, int], int]]] = [
            ("{} + {}", lambda p, q: p + q), ("{} - 2*({})", lambda p, q: p - 2 * q),
            ("3*({}) + {}", lambda p, q: 3 * p + q), ("max({}, {})", max),
            (f"modulo(({{}})*({{}}), {PRIME})", lambda p, q: total([p * q]) % PRIME)]
        return elementwise(*self.rng.choices(forms, (5, 3, 2, 1, 1))[0], *self.rng.sample((x, y), 2))

    def operand(self, shape: Shape) -> Expr:
        """Mostly a leaf; the recursion ends with probability one."""
        if self.chance(0.15):
            return self.combine(self.operand(shape), self.leaf(shape))
        if self.nested and self.chance(0.25 if self.kind == "mixed" else 0.08):
            return self.nested_form(shape)
        return self.leaf(shape)

    def expression(self, shape: Shape) -> Expr:
        """A right-hand side. Bare forms such as a = cshift(a, 1) must stay common."""
        result = self.nested_form(shape) if self.nested else self.leaf(shape)
        while self.chance(0.35):
            result = self.combine(result, self.operand(shape))
        return result

    def mask(self, shape: Shape) -> Expr:
        if self.chance(0.4):
            return elementwise("{} > {}", lambda x, y: x > y, self.operand(shape),
                               self.operand(shape) if self.chance(0.6) else self.leaf(()))
        n = self.rng.choice((2, 3))
        return elementwise(f"modulo({{}}, {n}) /= 0", lambda x: x % n != 0, self.operand(shape))

    def element(self, shape: Shape) -> Expr:
        return self.combine(self.operand(shape), self.leaf(()))

    def vector(self, shape: Shape) -> Expr:
        return self.reference(self.rng.choice(self.targets), shape, vector=True)

    def cshift(self, shape: Shape, circular: bool = True) -> Expr:
        need(shape)
        dim, source = self.rng.randrange(len(shape)), self.operand(shape)
        rest = self.rng.choice((remove(shape, dim), ()))
        shift = self.number(self.rng.choice((1, 1, -1, -1, 2, -2, 3, 0, 8, -9)))
        if self.chance(0.3):
            shift = elementwise("modulo({}, 5) - 2", lambda x: x % 5 - 2, self.leaf(rest))
        edge = self.leaf(rest) if not circular and self.chance(0.6) else None

        def value() -> Array:
            x, by, fill = source.value(), shift.value(), (edge or constant("0", 0)).value()
            need(x.shape == shape and {by.shape, fill.shape} <= {(), rest})

            def element(p: Shape) -> int:
                q, k = remove(p, dim), p[dim] + by[remove(p, dim)]
                return x[insert(q, dim, k % shape[dim])] if circular or 0 <= k < shape[dim] else fill[q]
            return build(shape, element)
        options = (f", boundary={edge}" if edge else "") + (f", dim={self.number(dim + 1)}" if dim else "")
        return Expr(f"{'cshift' if circular else 'eoshift'}({source}, {shift}{options})", value)

    def eoshift(self, shape: Shape) -> Expr:
        return self.cshift(shape, circular=False)

    def transform(self, text: str, shape: Shape, element: Callable[..., int], *args: tuple[Expr, Shape]) -> Expr:
        """A result whose elements are element(position, *arguments), given the arguments' shapes."""
        def value() -> Array:
            arrays = [arg.value() for arg, _ in args]
            need([a.shape for a in arrays] == [expected for _, expected in args])
            return build(shape, lambda p: element(p, *arrays))
        return Expr(text, value)

    def transpose(self, shape: Shape) -> Expr:
        need(len(shape) == 2)
        source = self.operand(shape[::-1])
        return self.transform(f"transpose({source})", shape, lambda p, x: x[p[::-1]], (source, shape[::-1]))

    def spread(self, shape: Shape) -> Expr:
        need(shape)
        dim = self.rng.randrange(len(shape))
        source = self.operand(remove(shape, dim))
        return self.transform(f"spread({source}, {dim + 1}, {self.number(shape[dim])})", shape,
                              lambda p, x: x[remove(p, dim)], (source, remove(shape, dim)))

    def reshape(self, shape: Shape) -> Expr:
        need(shape)
        size, dims = math.prod(shape), range(len(shape))
        given = self.rng.choice((shape[::-1], self.extents(), self.some_shape()))
        args, options = [(self.operand(given), given)], ""
        if math.prod(given) < size:
            padding = (self.rng.randint(1, 3),)
            args.append((self.leaf(padding), padding))
            options += f", pad={args[1][0]}"
        order = self.rng.sample(dims, len(shape)) if self.chance(0.6) else list(dims)
        if order != list(dims):
            options += f", order=[{commas(d + 1 for d in order)}]"

        def element(p: Shape, x: Array, pad: Array = flat([])) -> int:
            k = sum(p[d] * math.prod(shape[e] for e in order[:n]) for n, d in enumerate(order))
            return x.data[k] if k < len(x.data) else pad.data[(k - len(x.data)) % len(pad.data)]
        text = f"reshape({args[0][0]}, [{commas(map(self.number, shape))}]{options})"
        return self.transform(text, shape, element, *args)

    def merge(self, shape: Shape) -> Expr:
        return elementwise("merge({}, {}, {})", lambda x, y, m: x if m else y, self.operand(shape),
                           self.operand(self.rng.choice((shape, shape, ()))),
                           self.mask(self.rng.choice((shape, shape, ()))))

    def pack(self, shape: Shape) -> Expr:
        need(len(shape) == 1)
        given = self.rng.choice((shape, self.some_shape()))
        need(math.prod(given) <= shape[0])
        return packed(self.operand(given), self.mask(given), self.leaf(shape))

    def constructor(self, shape: Shape) -> Expr:
        need(len(shape) == 1 and "q" not in self.ranges)
        cut = self.rng.randint(0, shape[0])
        return concatenate([
            self.leaf(()) if n == 1 else self.implied_do(n) if self.chance(0.5) else self.operand((n,))
            for n in (cut, shape[0] - cut) if n or self.chance(0.2)])

    def implied_do(self, count: int) -> Expr:
        values, control = self.loop("q", count, ",")
        item = self.operand(())
        del self.ranges["q"]

        def value() -> Array:
            outer = self.index
            data = []
            for q in values:
                self.index = {**outer, "q": q}
                data.append(item.scalar())
            self.index = outer
            return flat(data)
        return Expr(f"({item}, {control})", value)

    def reduction(self, shape: Shape) -> Expr:
        if shape and self.chance(0.3):
            return self.combine(self.operand(shape), self.reduction(()))
        if len(shape) > 1 and self.chance(0.4):  # a = a - spread(sum(a, 1), 1, n)
            axis = self.rng.randrange(len(shape))
            inner = self.reduction(remove(shape, axis))
            return self.transform(f"spread({inner}, {axis + 1}, {shape[axis]})", shape,
                                  lambda p, x: x[remove(p, axis)], (inner, remove(shape, axis)))
        dim = self.rng.randint(0, len(shape)) if shape or self.chance(0.2) else None
        given = self.some_shape() if dim is None else insert(shape, dim, self.some_extent())
        name = self.rng.choice(("sum", "sum", "maxval", "count"))
        args = [self.mask(given) if name == "count" else self.operand(given)]
        args += [self.mask(given)] if name != "count" and self.chance(0.4) else []
        text = f"{name}({args[0]}" + ("" if dim is None else f", dim={dim + 1}")
        text += f", mask={args[1]})" if args[1:] else ")"
        floor = [0] if name == "maxval" and (args[1:] or 0 in given) else []  # hides maxval of nothing

        def element(p: Shape, x: Array, mask: Array = Array((), [1])) -> int:
            line = positions(given) if dim is None else (insert(p, dim, k) for k in range(given[dim]))
            values = [x[q] for q in line if mask[q]]
            return max(values + floor) if name == "maxval" else total(values)
        return self.transform(f"max(0, {text})" if floor else text, shape, element, *((a, given) for a in args))

    def matmul(self, shape: Shape) -> Expr:
        need(len(shape) in (1, 2))
        n, cut = self.some_extent(), 1 if len(shape) == 2 else self.rng.randint(0, 1)
        args = [(self.transpose(s) if len(s) == 2 and self.chance(0.2) else self.operand(s), s)
                for s in (shape[:cut] + (n,), (n,) + shape[cut:])]
        result = self.transform(
            f"matmul({args[0][0]}, {args[1][0]})", shape,
            lambda p, x, y: total([x[p[:cut] + (k,)] * y[(k,) + p[cut:]] for k in range(n)]), *args)
        return elementwise(f"modulo({{}}, {PRIME})", lambda x: x % PRIME, result) if self.chance(0.4) else result

    def from_host(self, shape: Shape) -> Expr:
        """What a contained function adds to its result: often the target, by host association."""
        ranges, self.ranges, self.left = self.ranges, {}, None
        result = self.leaf(shape) if self.chance(0.6) else constant("7", 7)
        self.ranges = ranges
        return result

    def elemental(self, shape: Shape) -> Expr:
        x, y, host = self.operand(shape), self.leaf(self.rng.choice((shape, ()))), self.from_host(())
        name = f"f{len(self.procedures)}"
        self.procedures.append([f"elemental integer function {name}(x, y)", "  integer, intent(in) :: x, y",
                                f"  {name} = modulo(3*x + y + {host}, {PRIME})", "end function"])
        return elementwise(name + "({}, {})", lambda p, q, h: (3 * p + q + h) % PRIME, x, y, host)

    def function(self, shape: Shape) -> Expr:
        """Defines its result before it reads anything, so it cannot work in the target's storage."""
        need(shape)
        source = self.operand(shape) if self.chance(0.7) else None
        host, name, colons = self.from_host(shape), f"f{len(self.procedures)}", commas(":" * len(shape))
        bounds = commas(map(self.number, shape))
        lines = [f"integer, intent(in) :: x({self.rng.choice((colons, bounds))})"] if source else []
        lines += self.rng.choice(([f"integer :: r({bounds})"],
                                  [f"integer, allocatable :: r({colons})", f"allocate(r({bounds}))"]))
        lines += ["r = 1", f"r = r + {host}"]
        lines += [f"r = r + 2*x({shape[0]}:1:-1{',:' * (len(shape) - 1)})"] if source else []
        self.procedures.append([f"pure function {name}({'x' if source else ''}) result(r)",
                                *indent(lines), "end function"])
        args = [(host, shape if host.cells else ())] + ([(source, shape)] if source else [])
        return self.transform(
            f"{name}({source or ''})", shape,
            lambda p, h, x=Array((), [0]): 1 + h[p] + 2 * x[(shape[0] - 1 - p[0],) + p[1:]], *args)
