"""The parts of one node and where they sit: its board, its shape under that, and its caption."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt_viz.draw.boxes import GLYPHS, Box
from ttt_viz.draw.drawing import Board, Mark, Point, Text
from ttt_viz.draw.style import CELL, VALUE_SIZE, width_of, wrapped

PAD = 5  # between a node and its words
_BOXES = ("box", "rounded")


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Stencil:
    """Makes marks of one size, which holds the longest value that any of some boxes shows."""

    def __init__(self, boxes: Sequence[Box], *, sideways: bool) -> None:
        self.sideways = sideways
        self.has_boards = any(box.picture for box in boxes)
        self._longest = {True: 0.0, False: 0.0}  # in a box, and in any other shape
        for shape, value in set(map(self._shown, boxes)):
            is_box = shape in _BOXES
            self._longest[is_box] = max(self._longest[is_box], width_of(value, VALUE_SIZE))

    def mark(self, name: str, box: Box, start: Point, *, is_open: bool) -> Mark:
        """A node that its edge reaches at `start`. Its caption keeps clear of its children."""
        shape, value = self._shown(box)
        width, height = self._size(shape)
        rows = box.picture.rows if box.picture else ("",)
        board_width, above = CELL * len(rows[0]), CELL * len(rows) + 3 if box.picture else 0
        wide, tall = max(width, board_width), above + height
        x, top = (start[0] + wide / 2, start[1] - tall / 2) if self.sideways else start
        caption = self._caption(box, beside=is_open != self.sideways)
        if caption and caption.flush:
            drop = (tall - caption.height) / 2 if self.sideways else 0
            caption = caption.at(x + wide / 2 + PAD, top + drop)
        elif caption:
            caption = caption.at(x, top + tall + PAD)
        board = Board(box.picture, x - board_width / 2, top) if box.picture else None
        y = top + above + height / 2
        return Mark(name, shape, box.paint, x, y, width, height, value, caption, board)

    def ports(self, mark: Mark) -> tuple[Point, Point]:
        """Where the edge from its parent arrives, and where those to its children leave."""
        left, top, right, bottom = body(mark)
        if not self.sideways:
            return (mark.x, top), (mark.x, bottom)
        inset = mark.width / 4 if mark.shape in ("up", "down") else 0
        if mark.board:
            inset = mark.board.x - left
        return (left + inset, (top + bottom) / 2), (right - inset, (top + bottom) / 2)

    def _shown(self, box: Box) -> tuple[str, str]:
        """A box's shape and what is written in it. Under a board, the shape shrinks to a sign."""
        if self.has_boards and box.shape in GLYPHS:
            return "box", f"{GLYPHS[box.shape]} {box.value}".strip()
        return box.shape, box.value

    def _size(self, shape: str) -> Point:
        text = self._longest[shape in _BOXES]
        if shape in _BOXES:
            return (max(3 * CELL, text + 6), 22) if self.has_boards else (max(30, text + 8), 28)
        if shape in ("circle", "square"):
            return max(42, text + 10), max(42, text + 10)
        width = max(58, 1.7 * text + 6)
        return width, min(0.84 * width, 68)

    def _caption(self, box: Box, *, beside: bool) -> Text | None:
        heading = wrapped(box.name, 16)
        lines = (*heading, *box.lines(wide=beside or self.sideways))
        colour = "faded" if box.paint in ("ahead", "skipped") else "soft"
        return Text(lines, flush=beside, bold=len(heading), colour=colour) if lines else None


def body(mark: Mark) -> Bounds:
    """The rectangle around a mark's shape and its board."""
    half = max(mark.width / 2, mark.x - mark.board.x if mark.board else 0)
    top = mark.board.y if mark.board else mark.y - mark.height / 2
    return Bounds(mark.x - half, top, mark.x + half, mark.y + mark.height / 2)


def extent(mark: Mark) -> Bounds:
    """The rectangle around all of a mark."""
    left, top, right, bottom = bounds = body(mark)
    if (text := mark.caption) is None:
        return bounds
    start = text.x if text.flush else text.x - text.width / 2
    end, foot = start + text.width, text.y + text.height
    return Bounds(min(left, start), min(top, text.y), max(right, end), max(bottom, foot))


def shoulder(mark: Mark, side: int) -> Point:
    """A point on the outline near the top, to the left for -1 and to the right for +1."""
    if mark.board and mark.x - mark.board.x > 0.3 * mark.width:
        return mark.x + side * (mark.x - mark.board.x), mark.board.y
    out, down = {"up": (0.15, 0.3), "diamond": (0.25, 0.25), "circle": (0.35, 0.15)}.get(
        mark.shape, (0.44, 0)
    )
    return mark.x + side * out * mark.width, mark.y + (down - 0.5) * mark.height
