"""Read a board."""

import math
import re
from typing import NamedTuple


class Board(NamedTuple):
    cells: str  # "X", "O" and ".", row by row
    rows: int
    columns: int
    history: tuple[int, ...] = ()  # the moves that led here, where they are known


def read_board(source: object, *, size: int | tuple[int, int] | None = None) -> Board:
    shape = (size, size) if isinstance(size, int) else size
    if source is None:
        rows, columns = shape or (3, 3)
        return Board("." * rows * columns, rows, columns)
    lines = re.split(r"[\s/]+", str(source).strip().upper())
    cells = "".join(lines)
    if strange := re.search(r"[^XO.]", cells):
        raise ValueError(f"{strange[0]} is not a mark.")
    rows = len(lines) if len(lines) > 1 else math.isqrt(len(cells))
    rows, columns = shape or (rows, len(cells) // max(rows, 1))
    if not cells or rows * columns != len(cells):
        raise ValueError(f"{len(cells)} cells do not make a {rows}×{columns} board.")
    return Board(cells, rows, columns)
