"""Move order: the same moves, tried in another sequence."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ttt_viz.games.protocol import Game, Move, State
from ttt_viz.search.call import Moves
from ttt_viz.search.moves import own
from ttt_viz.search.positions import dice, frozen
from ttt_viz.search.rules import Rules

Order = str | Sequence[Move] | Callable[[State, list[Move]], Iterable[Move]]
Arrange = Callable[[State, float, tuple[Move, ...]], Iterable[Move]]

NAMED_ORDERS = {
    "centre": "centre first",
    "random": "random order",
    "best": "best order",
    "worst": "worst move first",
}


def reordered(rules: Rules, arrange: Arrange) -> Rules:
    """The rules with each player's moves rearranged. Chance chooses nothing, and is left alone."""

    def moves(state: State, depth: float) -> tuple[Move, ...]:
        plain = rules.moves(state, depth)
        return plain if isinstance(plain, Moves) else tuple(arrange(state, depth, plain))

    return replace(rules, moves=moves)


def by_list(game: Game, first: Iterable[Move]) -> Arrange:
    """The listed moves first. The others follow in the game's own order."""
    if not isinstance(first, Iterable):
        raise ValueError(f"order must be a list of moves, a function or a name, not {first!r}.")
    rank: dict[object, int] = {}
    for move in first:
        if hasattr(game, "all_moves") and move not in game.all_moves:
            raise ValueError(f"order lists {move!r}, which is not a move of this game.")
        if frozen(move) in rank:
            raise ValueError(f"order lists {move!r} twice.")
        rank[frozen(move)] = len(rank)
    return lambda _, __, moves: sorted(
        moves, key=lambda move: rank.get(frozen(own(move)), len(rank))
    )


def centre_first(game: Game) -> Arrange:
    if not hasattr(game, "centre_first"):
        raise ValueError('order="centre" needs a game with a centre, and this one has none.')
    return by_list(game, game.centre_first)


def shuffled(seed: int) -> Arrange:
    return lambda state, _, moves: dice(state, seed).sample(moves, len(moves))


def by_function(order: Callable[[State, list[Move]], Iterable[Move]]) -> Arrange:
    """The order that a user's function gives, which must hold each move once."""
    try:
        inspect.signature(order).bind("state", "moves")
    except (TypeError, ValueError):
        raise ValueError("An order function takes (state, moves) and returns the moves.") from None

    def arrange(state: State, _: float, moves: tuple[Move, ...]) -> list[Move]:
        answer = order(state, [own(move) for move in moves])
        tags = {id(own(move)): move for move in moves}
        ordered = [tags.get(id(m), m) for m in answer] if isinstance(answer, Iterable) else []
        if len(ordered) != len(moves) or any(move not in ordered for move in moves):
            raise ValueError(
                f"The order function was given {list(moves)!r:.80} and returned "
                f"{ordered or answer!r:.80}. It must return the same moves, each once."
            )
        return ordered

    return arrange
