"""Iterative deepening: search one ply deep, then two, and so on."""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from itertools import count

from ttt_viz.errors import TooLarge
from ttt_viz.games.protocol import MAX, Move, State
from ttt_viz.search.budget import Budget, OutOfTime
from ttt_viz.search.call import Call, Round
from ttt_viz.search.ordering import reordered
from ttt_viz.search.positions import key
from ttt_viz.search.rules import Rules


def rounds(
    rules: Rules,
    search: Callable[[Rules, int], Round],
    budget: Budget,
    *,
    depth: int | None,
    seconds: float | None,
) -> Iterator[Round]:
    """Deepen until `depth`, until `seconds` are up, or until a value rests on no estimate.

    The first round always finishes. A later one that runs out of time is dropped.
    """
    deadline = time.monotonic() + (math.inf if seconds is None else seconds)
    last = search(rules, 1)
    yield last
    budget.deadline = deadline
    for limit in count(2):
        if not last.estimated or (depth is not None and limit > depth):
            return
        try:
            last = search(_best_line_first(rules, last.root, limit), limit)
        except (OutOfTime, TooLarge):
            if seconds is None:
                raise
            return
        yield last


def _best_line_first(rules: Rules, last: Call, depth: float) -> Rules:
    best: dict[Hashable, Move] = {}
    call = last
    while call.children:
        values = [child.value for child in call.children]
        place = values.index(max(values) if call.side is MAX else min(values))
        best[key(call.state), depth] = call.moves[place]
        call, depth = call.children[place], depth - 1

    def arrange(state: State, left: float, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        if (key(state), left) not in best:
            return moves
        place = moves.index(best[key(state), left])
        return (moves[place], *moves[:place], *moves[place + 1 :])

    return reordered(rules, arrange)
