"""Draws tables side by side as an SVG bar chart. It has no background, and its colours suit light and dark pages."""

import itertools
from collections.abc import Iterator, Sequence
from html import escape

from tables import Table

INK = "#768390"
OWN_COLOURS = {"always": "#d29a38", "overlap": "#3aa99f", "minimal": "#2f81f7"}
PEER_COLOURS = ("#b1b8c0", "#6a737d", "#a58fc9", "#c98f9b")

MARGIN = 12
LETTER = 7  # about the width of one
HEADER = 64
PANEL = 250
LONGEST_BAR = 185
BAR = 10
ROW_GAP = 12


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:.1f}" height="{height:g}" fill="{colour}"/>'


def legend(colours: dict[str, str], x: float) -> Iterator[str]:
    for column, colour in colours.items():
        label = f"situ, {column}" if column in OWN_COLOURS else column
        yield box(x, MARGIN, BAR, BAR, colour)
        yield text(x + BAR + 5, MARGIN + BAR - 1, label)
        x += BAR + 22 + LETTER * len(label)


def panel(table: Table, colours: dict[str, str], x: float, row_height: int) -> Iterator[str]:
    yield text(x, HEADER - 14, table.title, 'font-weight="bold"')
    largest = max((figure for column in table.columns for figure in table.figures(column)), default=0) or 1
    for number, row in enumerate(table.rows.values()):
        for place, (column, colour) in enumerate(colours.items()):
            if column not in row:
                continue
            cell, y = row[column], HEADER + number * row_height + place * BAR
            length = 0 if isinstance(cell, str) else max(1, LONGEST_BAR * cell / largest)
            weight = "bold" if column == "minimal" else "normal"
            yield box(x, y, length, BAR - 1, colour)
            yield text(round(x + length + 4), y + BAR - 2, table.format(cell), f'font-size="9" font-weight="{weight}"')


def draw(tables: Sequence[Table]) -> str:
    """The tables have the same rows, and the first has every column."""
    peer_colours = itertools.cycle(PEER_COLOURS)
    colours = {column: OWN_COLOURS.get(column) or next(peer_colours) for column in tables[0].columns}
    names = list(tables[0].rows)
    left = 2 * MARGIN + LETTER * max(map(len, names))
    row_height = BAR * len(colours) + ROW_GAP
    width, height = left + PANEL * len(tables), HEADER + row_height * len(names)
    shapes = list(legend(colours, left))
    for number, name in enumerate(names):
        middle = HEADER + number * row_height + BAR * len(colours) / 2 + 4
        shapes.append(text(left - MARGIN, middle, name, 'text-anchor="end"'))
    for number, table in enumerate(tables):
        shapes += panel(table, colours, left + number * PANEL, row_height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            f' role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">',
            f"<title>{escape('; '.join(table.title for table in tables))}</title>",
            *shapes,
            "</svg>\n",
        ]
    )
