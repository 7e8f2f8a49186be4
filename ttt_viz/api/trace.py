"""The trace that a search returns."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ttt_viz.games.protocol import Game
from ttt_viz.trace.nodes import Forest
from ttt_viz.trace.record import Record


class Question(NamedTuple):
    """What was asked, kept so that it can be asked again with something changed."""

    algorithm: str
    game: Game
    options: Mapping[str, Any]
    ask: Callable[[str, Game, Mapping[str, Any]], "Trace"]


class Trace(Record):
    """Every visit and every prune of one search, to read, explore and save."""

    def __init__(self, forest: Forest, question: Question | None = None) -> None:
        super().__init__(forest)
        self._question = question
