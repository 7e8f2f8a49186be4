"""The searches, as a book gives them. Each call returns a record of itself, not a bare value.

Values are from MAX's side, and `depth` is infinite when there is no limit. `remember` wraps the
recursion so that a question asked before is looked up: see `memory.py`. Move order, symmetry and
estimates live inside `game`: see `rules.py`.
"""

from collections.abc import Callable
from math import inf

from ttt_viz.games.protocol import CHANCE, MAX, State
from ttt_viz.search.call import ESTIMATE, INNER, RESULT, Call
from ttt_viz.search.chance import weighted_sum
from ttt_viz.search.rules import Rules

Search = Callable[..., Call]
Remember = Callable[[Search], Search]


def minimax(game: Rules, remember: Remember) -> Search:
    """MAX takes the highest value among its moves, and MIN the lowest."""

    @remember
    def search(state: State, depth: float) -> Call:
        if game.is_over(state):
            return Call(RESULT, state, None, game.score(state))
        if depth == 0:
            return Call(ESTIMATE, state, None, game.estimate(state))
        side, moves = game.to_move(state), game.moves(state, depth)
        children = [search(game.play(state, move), depth - 1) for move in moves]
        values = [child.value for child in children]
        value = max(values) if side is MAX else min(values)
        return Call(INNER, state, None, value, side, moves, children)

    return search


def alphabeta(game: Rules, remember: Remember, *, strict: bool, hard: bool) -> Search:
    """Minimax that stops as soon as the rest of a node cannot matter.

    α is the most that MAX is sure of on the way here, and β the least that MIN is. For the value
    v that a call returns:

        α < v < β   the minimax value is v
        v ≤ α       the minimax value is at most v
        v ≥ β       the minimax value is at least v
    """

    @remember
    def search(state: State, depth: float, alpha: float, beta: float) -> Call:
        window = (alpha, beta)
        if game.is_over(state):
            return Call(RESULT, state, window, game.score(state))
        if depth == 0:
            return Call(ESTIMATE, state, window, game.estimate(state))
        side, moves, children = game.to_move(state), game.moves(state, depth), []
        value = -inf if side is MAX else +inf
        for move in moves:
            child = search(game.play(state, move), depth - 1, alpha, beta)
            children.append(child)
            if side is MAX:
                value = max(value, child.value)
                alpha = max(alpha, value)
            else:
                value = min(value, child.value)
                beta = min(beta, value)
            if alpha > beta if strict else alpha >= beta:
                break
        if hard:
            value = min(max(value, window[0]), window[1])
        return Call(INNER, state, window, value, side, moves, children)

    return search


def expectimax(game: Rules, remember: Remember) -> Search:
    """Minimax in which a chance node is worth the weighted sum of its outcomes."""

    @remember
    def search(state: State, depth: float) -> Call:
        if game.is_over(state):
            return Call(RESULT, state, None, game.score(state))
        if depth == 0:
            return Call(ESTIMATE, state, None, game.estimate(state))
        side, moves = game.to_move(state), game.moves(state, depth)
        children = [search(game.play(state, move), depth - 1) for move in moves]
        values = [child.value for child in children]
        if side is CHANCE:
            value = weighted_sum(moves, values)
        else:
            value = max(values) if side is MAX else min(values)
        return Call(INNER, state, None, value, side, moves, children)

    return search
