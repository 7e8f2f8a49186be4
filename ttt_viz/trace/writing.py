"""A trace as a JSON document: the saved file, and what the browser is sent.

`docs/trace-format.md` describes it. Calls are stored in columns, because those compress well.
"""

from collections.abc import Iterable
from dataclasses import asdict
from math import inf
from numbers import Integral
from typing import Any

from ttt_viz.games.protocol import Move, Side
from ttt_viz.search.call import Call, Kind, Round, records
from ttt_viz.search.positions import described
from ttt_viz.trace.nodes import Forest
from ttt_viz.trace.scene import Look, Scene

FORMAT = "ttt_viz trace"
VERSION = 1
KINDS = tuple(Kind)
SIDES = (None, *Side)

Document = dict[str, Any]


def to_document(forest: Forest) -> Document:
    outlines = [forest.outline(round_) for round_ in forest.rounds]
    calls = list(records([*(round_.root for round_ in forest.rounds), *filter(None, outlines)]))
    row = {call: i for i, call in enumerate(calls)}
    numbers = {value: i for i, value in enumerate(_numbers(calls, forest.rounds))}
    moves = _MoveTable(forest.scene)
    searched = set(records(round_.root for round_ in forest.rounds)) if any(outlines) else row
    columns: Document = {
        "kind": [KINDS.index(call.kind) for call in calls],
        "side": [SIDES.index(call.side) for call in calls],
        "alpha": [numbers[call.window[0]] if call.window else -1 for call in calls],
        "beta": [numbers[call.window[1]] if call.window else -1 for call in calls],
        "value": [numbers[call.value] for call in calls],
        "moves": [moves.list_number(call.moves) for call in calls],
        "searched": [len(call.children) for call in calls],
        "children": [i - row[child] for i, call in enumerate(calls) for child in call.children],
    }
    looks = (forest.scene.look(call, call in searched) for call in calls)
    for name, column in zip(Look._fields, zip(*looks, strict=True), strict=True):
        if any(column):
            columns[name] = column
    return {
        "format": FORMAT,
        "version": VERSION,
        "method": asdict(forest.method),
        "game": {
            "title": forest.scene.title,
            "players": forest.scene.players,
            "moves_are_cells": forest.scene.moves_are_cells,
        },
        "rounds": [
            {
                "root": row[root],
                "depth": depth,
                "outline": row[whole] if whole else None,
                "decisive": [numbers[-decisive], numbers[decisive]] if decisive else None,
            }
            for (root, depth, decisive), whole in zip(forest.rounds, outlines, strict=True)
        ],
        "numbers": ["-inf", *list(numbers)[1:-1], "inf"],
        "twins": [
            [i, moves.number(move), of, turning]
            for i, call in enumerate(calls)
            for move, of, turning in call.twins
        ],
        "chances": [
            [i, [numbers[chance] for chance in call.chances]]
            for i, call in enumerate(calls)
            if call.chances
        ],
        "hits": [
            [i, hit.visit, hit.turning, numbers[hit.low], numbers[hit.high], hit.guessed]
            for i, call in enumerate(calls)
            if (hit := call.hit)
        ],
        "moves": moves.entries,
        "move_lists": list(moves.lists),
        "calls": columns,
    }


def _numbers(calls: Iterable[Call], rounds: Iterable[Round]) -> list[float]:
    """Every number in the calls, ascending, so that their places compare as they do."""
    found = {
        sign * size for sign in (-1, 1) for size in (inf, *(r.decisive or inf for r in rounds))
    }
    for call in calls:
        found.update((call.value, call.low, call.high), call.window or (), call.chances)
    return sorted(found)


class _MoveTable:
    """Numbers each move, and each list of moves, as it is first met."""

    def __init__(self, scene: Scene) -> None:
        self.entries: list[Document] = []
        self.lists: dict[tuple[int, ...], int] = {}
        self._scene = scene
        self._numbers: dict[int | str, int] = {}

    def number(self, move: Move) -> int:
        key = move if type(move) is int else described(move)
        if key not in self._numbers:
            self._numbers[key] = len(self.entries)
            name, label = self._scene.move_name(move), self._scene.move_label(move)
            self.entries.append({"move": plain(move), "name": name, "label": label})
        return self._numbers[key]

    def list_number(self, moves: tuple[Move, ...]) -> int:
        return self.lists.setdefault(tuple(map(self.number, moves)), len(self.lists))


def plain(move: Move) -> object:
    """A move as JSON can hold it. One that JSON cannot hold is saved as its text."""
    if isinstance(move, list | tuple):
        return [plain(part) for part in move]
    if isinstance(move, str):
        return str(move)
    if move is None or type(move) is bool or (type(move) is float and abs(move) < inf):
        return move
    return int(move) if isinstance(move, Integral) else described(move)
