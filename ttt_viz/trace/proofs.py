"""What may be said of a value: only what was proved."""

from math import inf
from typing import NamedTuple

from ttt_viz.wording import number

# The sign for each relation, and the sign where an estimate went into it. A leaf's own score needs
# none, and what another program returned is only quoted.
SIGNS = {
    "is": ("", "≈ "),
    "exactly": ("= ", "≈ "),
    "at least": ("≥ ", "≳ "),
    "at most": ("≤ ", "≲ "),
    "returned": ("→ ", "→ "),
}


class Claim(NamedTuple):
    """A statement about a node's minimax value. `str()` gives its label, such as "≤ 2"."""

    relation: str  # a key of SIGNS
    number: float
    guessed: bool

    def __str__(self) -> str:
        return SIGNS[self.relation][self.guessed] + number(self.number)


def claim(low: float, high: float, value: float | None, guessed: bool) -> Claim | None:
    """The claim for low ≤ minimax value ≤ high, or None if that says nothing.

    Where both ends are known but differ, the end that matters is the one the search goes on with:
    the one on the side of `value`, which is what it has for the node.
    """
    if low == high:
        return Claim("exactly", low, guessed)
    if high < inf and (low == -inf or (value is not None and value >= high)):
        return Claim("at most", high, guessed)
    return Claim("at least", low, guessed) if low > -inf else None
