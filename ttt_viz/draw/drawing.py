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
    tint: str  # a key of style.COLOURS


class Board(NamedTuple):
    picture: Picture
    x: float  # its top left corner
    y: float

    def cells(self) -> Iterator[Cell]:
        picture = self.picture
        for r, row in enumerate(picture.rows):
            for c, mark in enumerate(row):
                i, tint = r * len(row) + c, "paper"
                if i in picture.changed and not picture.faded:
                    tint = "current tint"
                if mark != " " or tint != "paper":
                    yield Cell(self.x + (c + 0.5) * CELL, self.y + (r + 0.5) * CELL, mark, tint)

    def strike(self) -> tuple[Point, Point] | None:
        """The ends of the winning line."""
        if not (cells := self.picture.winning):
            return None
        columns = len(self.picture.rows[0])
        (r1, c1), (r2, c2) = divmod(min(cells), columns), divmod(max(cells), columns)
        return (
            (self.x + (c1 + 0.5) * CELL, self.y + (r1 + 0.5) * CELL),
            (self.x + (c2 + 0.5) * CELL, self.y + (r2 + 0.5) * CELL),
        )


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


class Edge(NamedTuple):
    """A line through some points, between two marks or, in a legend, between none."""

    tail: str
    head: str
    paint: str
    points: tuple[Point, ...]  # for a "link", those of a Bézier curve
    label: Text | None = None
    cut: bool = False

    def bar(self) -> tuple[Point, Point]:
        """The ends of a bar across its longest stretch, near the node that is cut off."""
        stretches = zip(self.points, self.points[1:], strict=False)
        (x1, y1), (x2, y2) = max(stretches, key=lambda ends: math.dist(*ends))
        length = math.dist((x1, y1), (x2, y2))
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
