"""What an unfinished position is taken to be worth at the depth limit, and how that was reached."""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ttt_viz.errors import TooLarge
from ttt_viz.games.protocol import Game, State
from ttt_viz.search.call import Moves
from ttt_viz.search.chance import weighted_sum
from ttt_viz.search.positions import described, dice
from ttt_viz.search.rules import Rules
from ttt_viz.values import as_score
from ttt_viz.wording import count, listed, number

LONGEST_PLAYOUT = 10_000


class Estimator(NamedTuple):
    value: Callable[[State], float]
    explain: Callable[[State], str]


def from_game(game: Game, rules: Rules) -> Estimator:
    """The game's own estimate. Where it has none, reaching the limit is an error."""
    explain = getattr(game, "explain", lambda _: "the game's own estimate is used")
    if not hasattr(game, "estimate"):
        return Estimator(rules.estimate, explain)
    return Estimator(from_function(game.estimate).value, explain)


def from_function(evaluate: Callable[[State], float]) -> Estimator:
    name = getattr(evaluate, "__name__", "")
    name = name if name.isidentifier() else "evaluate"

    def value(state: State) -> float:
        answer = evaluate(state)
        return answer if type(answer) is int else as_score(answer, f"{name}({state!r:.60})")

    return Estimator(value, lambda _: f"the function {name} is asked")


def from_playouts(game: Game, rules: Rules, *, playouts: int, seed: int) -> Estimator:
    """The mean score of games played on at random."""

    def scores(state: State) -> Counter[float]:
        if hasattr(game, "symmetries"):  # turned copies get the same playouts, and so one estimate
            state = min([state, *(image for _, image in game.symmetries(state))], key=described)
        random = dice(state, seed)
        found: Counter[float] = Counter()
        for _ in range(playouts):
            position = state
            for _ in range(LONGEST_PLAYOUT):
                if rules.is_over(position):
                    break
                moves = rules.moves(position, math.inf)
                [move] = random.choices(moves, getattr(moves, "chances", None))
                position = rules.play(position, move)
            else:
                raise TooLarge(
                    f"A playout went on for {LONGEST_PLAYOUT:,} moves. Pass evaluate= a function."
                )
            found[rules.score(position)] += 1
        return found

    def value(state: State) -> float:
        found = scores(state)
        return weighted_sum(Moves(found, chances=(n / playouts for n in found.values())), [*found])

    def explain(state: State) -> str:
        found = sorted(scores(state).items(), reverse=True)
        tally = listed(f"{n} scored {number(score)}" for score, n in found)
        return f"of {count(playouts, 'random playout')}, {tally}, and the mean is taken"

    return Estimator(value, explain)
