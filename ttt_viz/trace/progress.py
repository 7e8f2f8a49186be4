"""Replay one call: where it stands before its first child, and after each."""

from math import inf
from typing import NamedTuple

from ttt_viz.games.protocol import CHANCE, MAX
from ttt_viz.search.call import Call


class Progress(NamedTuple):
    # How much of the whole trace lies behind.
    steps: int = 0
    visits: int = 0
    leaves: int = 0
    cutoffs: int = 0
    # α and β now, and the depth of the ancestor that last tightened each, with its child that did.
    alpha: float | None = None
    beta: float | None = None
    alpha_from: tuple[int, int] | None = None
    beta_from: tuple[int, int] | None = None
    # The best value that a child has returned, and the first child to return it.
    value: float | None = None
    best: int | None = None
    # What is proved of the node so far.
    low: float = -inf
    high: float = inf
    guessed: bool = False


def replay(call: Call, before: Progress, depth: int, *, prunes: bool) -> list[Progress]:
    """The progress of a call on entry, and then after each of its children."""
    steps, visits, leaves, cutoffs, _, _, alpha_from, beta_from, *_ = before
    steps, visits, leaves = steps + 1 + len(call.twins), visits + 1, leaves + (not call.children)
    alpha, beta = call.window or (None, None)
    value, best = None, None
    low, high, guessed = -inf, inf, False
    marks = []
    for done in range(len(call.children) + 1):
        if done:
            child = call.children[done - 1]
            steps, visits = steps + child.steps + 1, visits + child.visits
            leaves, cutoffs = leaves + child.leaves, cutoffs + child.cutoffs
            guessed = guessed or child.guessed
            if call.side is MAX:
                low = max(low, child.low)
                if value is None or child.value > value:
                    value, best = child.value, done - 1
                if prunes and alpha is not None and value > alpha:
                    alpha, alpha_from = value, (depth, done - 1)
            elif call.side is not CHANCE:
                high = min(high, child.high)
                if value is None or child.value < value:
                    value, best = child.value, done - 1
                if prunes and beta is not None and value < beta:
                    beta, beta_from = value, (depth, done - 1)
        if done == len(call.children):
            low, high, guessed = call.low, call.high, call.guessed
        counts, bounds = (steps, visits, leaves, cutoffs), (alpha, beta, alpha_from, beta_from)
        marks.append(Progress(*counts, *bounds, value, best, low, high, guessed))
    return marks
