"""Results as tables, for the terminal and for JSON."""

import statistics
from dataclasses import dataclass, field

Cell = float | str  # a figure, or why there is none
MEBIBYTE = 1 << 20


def ratio(numerator: Cell, denominator: Cell) -> Cell:
    if isinstance(denominator, str):
        return denominator
    return "-" if isinstance(numerator, str) or not denominator else numerator / denominator


def least(cells: list[Cell]) -> Cell:
    figures = [cell for cell in cells if not isinstance(cell, str)]
    return min(figures) if figures else "-"


@dataclass
class Table:
    key: str
    title: str
    decimals: int = 2
    holds_ratios: bool = False
    rows: dict[str, dict[str, Cell]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(column for row in self.rows.values() for column in row))

    def figures(self, column: str) -> list[float]:
        cells = [row.get(column, "-") for row in self.rows.values()]
        return [cell for cell in cells if not isinstance(cell, str)]

    def summary(self) -> dict[str, dict[str, Cell]]:
        """A column that lacks a figure has no summary: it would flatter."""
        whole = [column for column in self.columns if len(self.figures(column)) == len(self.rows)]
        if not self.holds_ratios or len(self.rows) < 2:
            return {}
        return {
            "geometric mean": {column: statistics.geometric_mean(self.figures(column)) for column in whole},
            "worst": {column: min(self.figures(column)) for column in whole},
        }

    def format(self, cell: Cell) -> str:
        return cell if isinstance(cell, str) else f"{cell:.{self.decimals}f}"

    def as_text(self) -> str:
        """Aligned, and valid Markdown."""
        lines = [["", *self.columns]]
        for name, row in [*self.rows.items(), *self.summary().items()]:
            lines.append([name, *(self.format(row.get(column, "-")) for column in self.columns)])
        widths = [max(2, *map(len, column)) for column in zip(*lines)]
        lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
        padded = [[line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])] for line in lines]
        return "\n".join([self.title, "", *(f"| {' | '.join(line)} |" for line in padded)])

    def as_json(self) -> dict[str, object]:
        return {"title": self.title, "rows": self.rows, "summary": self.summary()}
