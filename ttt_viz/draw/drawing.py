"""A figure as plain things at fixed places. Lengths are in points, and y runs down the page."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ttt_viz.draw.boxes import Picture
from ttt_viz.draw.style import CELL, LEADING, NOTE_SIZE, width_of

Point = tuple[float, float]


class Text(NamedTuple):
    """Lines of text. (x, y) is the middle of the top edge, or the left end of it if `flush`."""

    lines: tuple[str, ...]
    x: float = 0
    y: float = 0
    flush: bool = False
    size: float = NOTE_SIZE
    bold: int = 0  # how many of the first lines are a heading
    colour: str = "soft"

    @property
    def width(self) -> float:
        widths = (width_of(line, self.size, i < self.bold) for i, line in enumerate(self.lines))
        return max(widths, default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def at(self, x: float, y: float) -> "Text":
        return self._replace(x=x, y=y)


class Cell(NamedTuple):
    x: float  # its middle
    y: float
    mark: str
    is_new: bool  # the last move changed it


class Board(NamedTuple):
    picture: Picture
    x: float  # its top left corner
    y: float

    def cells(self) -> Iterator[Cell]:
        picture = self.picture
        for r, row in enumerate(picture.rows):
            for c, mark in enumerate(row):
                is_new = r * len(row) + c in picture.changed and not picture.faded
                yield Cell(*self._middle(r, c), mark, is_new)

    def letters(self) -> Iterator[Text]:
        """The cells that hold no piece that can be drawn, but a character to print."""
        for cell in self.cells():
            if cell.mark not in "XO●○|. " and cell.mark.isprintable():
                text = Text((cell.mark,), colour="faded" if self.picture.faded else "ink")
                yield text.at(cell.x, cell.y - text.height / 2)

    def strike(self) -> tuple[Point, Point] | None:
        """The ends of the winning cells, if they lie in a line."""
        cells = [divmod(cell, len(self.picture.rows[0])) for cell in sorted(self.picture.winning)]
        if not cells:
            return None
        (r1, c1), (r2, c2) = cells[0], cells[-1]
        if any((r - r1) * (c2 - c1) != (c - c1) * (r2 - r1) for r, c in cells):
            return None
        return self._middle(r1, c1), self._middle(r2, c2)

    def _middle(self, row: int, column: int) -> Point:
        return self.x + (column + 0.5) * CELL, self.y + (row + 0.5) * CELL


class Mark(NamedTuple):
    """A node. (x, y) is the middle of the rectangle around its shape."""

    name: str
    shape: str
    paint: str
    x: float
    y: float
    width: float
    height: float
    value: str = ""
    caption: Text | None = None
    board: Board | None = None

    @property
    def middle(self) -> Point:
        """Where its value is written, which in a triangle is nearer the base."""
        return self.x, self.y + {"up": 1, "down": -1}.get(self.shape, 0) * self.height / 6


class Edge(NamedTuple):
    """A line through some points, between two marks or, in a legend, between none."""

    tail: str
    head: str
    paint: str
    points: tuple[Point, ...]  # for a "link", those of a Bézier curve
    label: Text | None = None
    bar: tuple[Point, Point] | None = None  # the ends of the bar that cuts it


def bar_across(start: Point, end: Point) -> tuple[Point, Point]:
    """The ends of a bar across a line, near the node that it cuts off."""
    (x1, y1), (x2, y2), length = start, end, math.dist(start, end)
    dx, dy, back = (x2 - x1) / length, (y2 - y1) / length, min(length / 2, 20)
    x, y = x2 - back * dx, y2 - back * dy
    return (x - 7 * dy, y + 7 * dx), (x + 7 * dy, y - 7 * dx)


@dataclass
class Drawing:
    width: float = 0
    height: float = 0
    marks: list[Mark] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    greyscale: bool = False
    title: str = ""
    description: str = ""  # all that it shows, as plain text
