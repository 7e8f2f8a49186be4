"""Give each slot a place that holds whatever it says at any step, so that nothing ever moves.

Siblings are spread *across* the page and levels run *along* it, whichever way the tree grows.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ttt_viz.draw.boxes import GLYPHS, Box, Reader
from ttt_viz.draw.drawing import Board, Drawing, Edge, Mark, Point, Text
from ttt_viz.draw.folding import Key, Slot, moments
from ttt_viz.draw.style import CELL, EDGES, VALUE_SIZE, width_of, wrapped

GAP, PAD = 9, 4  # between siblings, and between a node and its words


class Room(NamedTuple):
    """What a slot takes up: each way across from its middle, and along from its start."""

    before: float = 0
    after: float = 0
    length: float = 0
    lead: float = 0  # for the label of the edge that leads to it

    def joined(self, other: "Room") -> "Room":
        return Room(*map(max, self, other))


class Layout:
    """The places of one tree, or of several trees that are to look alike."""

    def __init__(self, readers: Sequence[Reader]) -> None:
        self.sideways = readers[0].options.left_to_right
        said = [
            (slot, reader.box(slot, step))
            for reader in readers
            for slot in reader.plan.top.walk()
            for step in moments(slot)
        ]
        self.has_boards = any(box.picture for _, box in said)
        self.value_width: dict[str, float] = defaultdict(float)
        for _, box in said:
            shape, value = self._shown(box)
            kind = _kind(shape)
            self.value_width[kind] = max(self.value_width[kind], width_of(value, VALUE_SIZE))
        self.rooms = self._rooms(said, alike=all(reader.plan.whole for reader in readers))
        below = _merged([reader.plan.top for reader in readers])
        self.across = _spread(below, self.rooms)
        breadth = max(self.across[key] + room.after for key, room in self.rooms.items())
        self.levels = self._levels(below)
        length = self.levels[-1][2]
        self.width, self.height = (length, breadth) if self.sideways else (breadth, length)

    def draw(
        self, drawing: Drawing, top: Slot, boxes: dict[Key, Box], corner: Point, prefix: str = "n"
    ) -> None:
        """Add the boxes to a drawing, with the tree's top left corner at a given point."""

        def point(across: float, along: float) -> Point:
            x, y = (along, across) if self.sideways else (across, along)
            return corner[0] + x, corner[1] + y

        marks: dict[Key, Mark] = {}
        edges = []
        for number, slot in enumerate(top.walk()):
            if (box := boxes.get(slot.key)) is None:
                continue
            key, across = slot.key, self.across[slot.key]
            lead, start, _ = self.levels[len(key)]
            mark = marks[key] = self._mark(f"{prefix}{number}", slot, box, point(across, start))
            if key:
                parent, fork = marks[key[:-1]], self.levels[len(key) - 1][2]
                bends = (point(self.across[key[:-1]], fork), point(across, lead))
                points = _straightened((self._exit(parent), *bends, self._entry(mark)))
                label = self._label(box, point(across, (lead + start) / 2))
                edges.append(Edge(parent.name, mark.name, box.edge, points, label, box.cut))
            if box.origin in marks:
                edges.append(self._link(mark, marks[box.origin]))
        drawing.marks += marks.values()
        drawing.edges += sorted(edges, key=lambda edge: list(EDGES).index(edge.paint))

    # One node

    def _shown(self, box: Box) -> tuple[str, str]:
        """A box's shape and what is written in it. Under a board, the shape shrinks to a sign."""
        if self.has_boards and box.shape in GLYPHS:
            return "box", f"{GLYPHS[box.shape]} {box.value}".strip()
        return box.shape, box.value

    def _size(self, shape: str) -> Point:
        text = self.value_width[_kind(shape)]
        if shape in ("box", "rounded"):
            return max(3 * CELL if self.has_boards else 30, text + 8), 22 if self.has_boards else 28
        if shape in ("circle", "square"):
            return (side := max(42, text + 12)), side
        return (width := max(58, 1.7 * text + 6)), min(0.84 * width, 60)

    def _mark(self, name: str, slot: Slot, box: Box, start: Point) -> Mark:
        """A node whose body, which is its board over its shape, begins at a point."""
        shape, value = self._shown(box)
        width, height = self._size(shape)
        rows = box.picture.rows if box.picture else ("",)
        board_width, above = CELL * len(rows[0]), CELL * len(rows) + 3 if box.picture else 0
        wide, tall = max(width, board_width), above + height
        x, top = (start[0] + wide / 2, start[1] - tall / 2) if self.sideways else start
        beside = bool(slot.children) != self.sideways
        heading = wrapped(box.name, 16)
        lines = (*heading, *box.lines(beside=beside or self.sideways))
        colour = "faded" if box.paint in ("ahead", "skipped") else "soft"
        caption = Text(lines, flush=beside, bold=len(heading), colour=colour)
        if not beside:
            caption = caption.at(x, top + tall + PAD)
        else:
            drop = (tall - caption.height) / 2 if self.sideways else 0
            tucked = width / 5 if shape == "up" and len(lines) == 1 and not self.sideways else 0
            caption = caption.at(x + wide / 2 + PAD - tucked, top + drop)
        board = Board(box.picture, x - board_width / 2, top) if box.picture else None
        y = top + above + height / 2
        return Mark(
            name, shape, box.paint, x, y, width, height, value, caption if lines else None, board
        )

    def _label(self, box: Box, middle: Point) -> Text | None:
        label = Text(tuple(wrapped(box.move, 14)), colour="faded" if box.cut else "ink")
        return label.at(middle[0], middle[1] - label.height / 2) if label.lines else None

    def _exit(self, mark: Mark) -> Point:
        left, top, right, bottom = _body(mark)
        return (right - _inset(mark), (top + bottom) / 2) if self.sideways else (mark.x, bottom)

    def _entry(self, mark: Mark) -> Point:
        left, top, _, bottom = _body(mark)
        return (left + _inset(mark), (top + bottom) / 2) if self.sideways else (mark.x, top)

    def _link(self, hit: Mark, origin: Mark) -> Edge:
        """An arc from a table hit back to the node that it takes its value from."""
        (x1, y1, _, _), (left, y2, x2, bottom) = _body(hit), _body(origin)
        x1, x2 = (
            x1 + 2 * _inset(hit) * (hit.shape == "up"),
            x2 - 2 * _inset(origin) * (origin.shape == "up"),
        )
        if self.sideways:
            rise = min(50, 14 + abs(y1 - bottom) / 5)
            points = (
                (x1, y1),
                (x1 - rise, y1 - rise),
                (left - rise, bottom + rise),
                (left, bottom),
            )
        else:
            rise = min(40, 14 + abs(x1 - x2) / 8)
            points = ((x1, y1), (x1 - rise, y1 - rise), (x2 + rise, y2 - rise), (x2, y2))
        return Edge(hit.name, origin.name, "link", points)

    # The whole tree

    def _room(self, slot: Slot, box: Box) -> Room:
        mark = self._mark("", slot, box, (0, 0))
        left, top, right, bottom = _body(mark)
        if text := mark.caption:
            start = text.x if text.flush else text.x - text.width / 2
            left, right = min(left, start), max(right, start + text.width)
            top, bottom = min(top, text.y), max(bottom, text.y + text.height)
        label = (self._label(box, (0, 0)) if slot.key else None) or Text(())
        if self.sideways:
            lead = max(-left, label.width + 3 * PAD if label.lines else 0)
            return Room(max(-top, label.height / 2), max(bottom, label.height / 2), right, lead)
        lead = label.height + 2 * PAD if label.lines else 0
        return Room(max(-left, label.width / 2), max(right, label.width / 2), bottom, lead)

    def _rooms(self, said: list[tuple[Slot, Box]], *, alike: bool) -> dict[Key, Room]:
        """With `alike`, all of a level get the same room, so a blank gives nothing away."""
        rooms: dict[object, Room] = defaultdict(Room)
        shared = {s.key: (len(s.key), bool(s.children)) if alike else s.key for s, _ in said}
        for slot, box in said:
            rooms[shared[slot.key]] = rooms[shared[slot.key]].joined(self._room(slot, box))
        return {key: rooms[kind] for key, kind in shared.items()}

    def _levels(self, below: dict[Key, list[Key]]) -> list[tuple[float, float, float]]:
        """Where each level's edge labels begin, where its nodes begin, and where it ends."""
        rooms: dict[int, Room] = defaultdict(Room)
        gaps: dict[int, float] = defaultdict(float)
        for key, room in self.rooms.items():
            rooms[len(key)] = rooms[len(key)].joined(room)
            if children := below[key]:
                span = self.across[children[-1]] - self.across[children[0]]
                gaps[len(key) + 1] = max(gaps[len(key) + 1], min(32 + span / 28, 110))
        sizes = [n for i in range(len(rooms)) for n in (gaps[i], rooms[i].lead, rooms[i].length)]
        ends = list(accumulate(sizes))
        return list(zip(ends[::3], ends[1::3], ends[2::3], strict=True))


def in_same_order(a: Slot, b: Slot) -> bool:
    """Whether two trees can share a layout, with the children of each in its own order."""
    below = _merged([a, b])
    return all(
        below[slot.key].index(left.key) < below[slot.key].index(right.key)
        for slot in b.walk()
        for left, right in pairwise(slot.children)
    )


def _merged(tops: Sequence[Slot]) -> dict[Key, list[Key]]:
    """The children of each slot of any of the trees. Parents come before their children."""
    below: dict[Key, list[Key]] = {}
    for slot in (slot for top in tops for slot in top.walk()):
        keys = [child.key for child in slot.children]
        known = below.setdefault(slot.key, keys)
        if known != keys:
            for i, key in enumerate(keys):
                if key not in known:
                    known.insert(known.index(keys[i - 1]) + 1 if i else 0, key)
    return below


def _spread(below: dict[Key, list[Key]], rooms: dict[Key, Room]) -> dict[Key, float]:
    """Push subtrees together until their outlines all but touch, with each parent in the middle."""
    outlines: dict[Key, list[tuple[float, float]]] = {}  # both sides of each level of a subtree
    offsets: dict[Key, float] = {}
    for key in reversed(below):
        outline: list[tuple[float, float]] = []
        for child in below[key]:
            levels = outlines.pop(child)
            facing = enumerate(zip(outline, levels, strict=False))
            needs = (left[1] - right[0] + GAP * (2 if i else 1) for i, (left, right) in facing)
            shift = offsets[child] = max(needs, default=0)
            moved = [(start + shift, end + shift) for start, end in levels]
            both = [(old[0], new[1]) for old, new in zip(outline, moved, strict=False)]
            outline = both + outline[len(both) :] + moved[len(both) :]
        middle = offsets[below[key][-1]] / 2 if below[key] else 0
        for child in below[key]:
            offsets[child] -= middle
        own = (-rooms[key].before, rooms[key].after)
        outlines[key] = [own, *((start - middle, end - middle) for start, end in outline)]
    across: dict[Key, float] = {(): -min(start for start, _ in outlines[()])}
    for key, children in below.items():
        across.update((child, across[key] + offsets[child]) for child in children)
    return across


def _kind(shape: str) -> str:
    return "box" if shape in ("box", "rounded") else "shape"


def _body(mark: Mark) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a mark with its board."""
    half = max(mark.width / 2, mark.x - mark.board.x if mark.board else 0)
    top = mark.board.y if mark.board else mark.y - mark.height / 2
    return mark.x - half, top, mark.x + half, mark.y + mark.height / 2


def _inset(mark: Mark) -> float:
    """How far the side of a mark lies inside the rectangle around it, half-way up."""
    if mark.board:
        return max(0, mark.width / 2 - (mark.x - mark.board.x))
    return mark.width / 4 if mark.shape in ("up", "down") else 0


def _straightened(points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple(dict.fromkeys((round(x, 2), round(y, 2)) for x, y in points))
