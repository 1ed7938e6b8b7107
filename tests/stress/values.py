"""Shapes, arrays and bits of text, which every generator uses."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

PRIME = 1009  # initial values and products are reduced modulo this
LIMIT = 10**8  # bound on every value: safe in 32 bits however the compiler reassociates

Shape = tuple[int, ...]


class Invalid(Exception):
    """The candidate being drawn would not conform to the standard."""


def need(condition: object) -> None:
    if not condition:
        raise Invalid


def positions(shape: Shape) -> Iterator[Shape]:
    """Zero-based positions in array element order."""
    return (p[::-1] for p in itertools.product(*map(range, shape[::-1])))


def insert(items: Shape, dim: int, item: int) -> Shape:
    return items[:dim] + (item,) + items[dim:]


def remove(items: Shape, dim: int) -> Shape:
    return items[:dim] + items[dim + 1:]


def commas(items: Iterable[object]) -> str:
    return ",".join(map(str, items))


def indent(lines: Iterable[str]) -> list[str]:
    return ["  " + line for line in lines]


@dataclass(frozen=True)
class Array:
    """Values or addresses in array element order. A scalar has shape () and broadcasts."""
    shape: Shape
    data: list[int]

    def __getitem__(self, position: Shape) -> int:
        return self.data[sum(position[d] * math.prod(self.shape[:d]) for d in range(len(self.shape)))]


def build(shape: Shape, element: Callable[[Shape], int]) -> Array:
    data = [element(p) for p in positions(shape)]
    need(all(abs(x) < LIMIT for x in data))
    return Array(shape, data)


def flat(data: list[int]) -> Array:
    return Array((len(data),), data)


def conform(*arrays: Array) -> Shape:
    shapes = {a.shape for a in arrays if a.shape}
    need(len(shapes) <= 1)
    return shapes.pop() if shapes else ()


def total(values: list[int]) -> int:
    need(sum(abs(value) for value in values) < LIMIT)
    return sum(values)
