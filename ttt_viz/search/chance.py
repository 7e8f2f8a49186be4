"""The arithmetic of chance nodes, done in fractions so that 0.1 × 3 is 0.3."""

import math
from collections.abc import Sequence
from fractions import Fraction

from ttt_viz.games.protocol import Move
from ttt_viz.search.call import Moves
from ttt_viz.wording import number


def weighted_sum(moves: tuple[Move, ...], values: Sequence[float]) -> float:
    """The expected value of a chance node."""
    assert isinstance(moves, Moves), "the moves of a chance node carry their probabilities"
    if math.inf in values or -math.inf in values:
        raise ValueError("An outcome of a chance node is infinite, so it has no average.")
    total = sum(_meant(p) * _meant(value) for p, value in zip(moves.chances, values, strict=True))
    return int(total) if total == int(total) else float(total)


def written_out(chances: Sequence[float], values: Sequence[float]) -> str:
    """Such as "0.5 × 3 + 0.5 × (−1)"."""
    factors = (f"({number(value)})" if value < 0 else number(value) for value in values)
    return " + ".join(f"{number(p)} × {v}" for p, v in zip(chances, factors, strict=True))


def _meant(value: float) -> Fraction:
    """The simple fraction that a float stands for, such as 1/3, if there is one."""
    simple = Fraction(value).limit_denominator(10**7)
    return simple if float(simple) == value else Fraction(value)
