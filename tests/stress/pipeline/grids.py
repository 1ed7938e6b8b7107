"""The oracle's arrays. It works on whole lists at once, so that thousands of elements cost little."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..values import PRIME, Shape

MODULUS = 97  # values that outlive a trip of the loop are reduced modulo this
EXACT = 2**23  # bound on every value
MOST_VALUES_PRINTED = 100

Values = list[int]
# The first and last position along a dimension. As in Python, a negative one counts from the end.
Span = tuple[int, int]
Box = tuple[Span, ...]
WHOLE, INTERIOR = (0, -1), (1, -2)


class Term(NamedTuple):
    text: str
    values: Callable[[], Values]  # one for each element of the box that it was drawn for
    bound: int


class Step(NamedTuple):
    lines: list[str]
    run: Callable[[], object]


@dataclass(eq=False)
class Grid:
    name: str
    storage: str
    lower: int
    shape: Shape
    data: Values = field(default_factory=list)
    bound: int = 0
    is_carried: bool = False  # from one trip to the next, and so always defined
    margins: list[int] | None = None  # the undefined layers at the ends of each dimension; None if all is undefined

    def cells(self, box: Box, extents: Shape, backwards: int | None = None) -> Values:
        cells = [0]
        for dim, ((first, last), extent) in enumerate(zip(box, extents)):
            stride = math.prod(self.shape[:dim])
            offsets = range(first % extent * stride, last % extent * stride + 1, stride)
            cells = [cell + offset for offset in (offsets[::-1] if dim == backwards else offsets) for cell in cells]
        return cells

    def holds(self, box: Box) -> bool:
        return self.margins is not None and all(
            max(end, -1 - end) >= margin for span, margin in zip(box, self.margins) for end in span)

    def printed(self) -> Values:
        if len(self.data) <= MOST_VALUES_PRINTED:
            return self.data
        return [sum(value * (place * place % PRIME + 1) for place, value in enumerate(self.data, 1))]


def is_thin(span: Span) -> bool:
    """Such a span is written as one subscript."""
    return span[0] == span[1]


def box_shape(box: Box, extents: Shape) -> Shape:
    return tuple(last % extent - first % extent + 1 for (first, last), extent in zip(box, extents))


def along(values: Values, shape: Shape, dim: int, change: Callable[[Values], Values]) -> Values:
    """Changes each line that runs along a dimension."""
    stride, block = math.prod(shape[:dim]), math.prod(shape[:dim + 1])
    result = list(values)
    for start in range(0, len(values), block):
        for first in range(start, start + stride):
            result[first:start + block:stride] = change(values[first:start + block:stride])
    return result


def mapped(template: str, function: Callable[..., int], bound: int, *terms: Term) -> Term:
    return Term(template.format(*(term.text for term in terms)),
                lambda: list(map(function, *(term.values() for term in terms))), bound)


def steps(*parts: Step) -> Step:
    return Step([line for part in parts for line in part.lines], lambda: [part.run() for part in parts])
