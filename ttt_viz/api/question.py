"""What a search was asked, kept so that it can be asked again with something changed."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ttt_viz.games.protocol import Game
from ttt_viz.trace.record import Record


class Question(NamedTuple):
    algorithm: str
    game: Game
    options: Mapping[str, Any]
    ask: Callable[[str, Game, Mapping[str, Any]], Record]


def question_of(trace: Record) -> Question | None:
    """None for a trace that was loaded from a file, or recorded from another program."""
    return getattr(trace, "_question", None)
