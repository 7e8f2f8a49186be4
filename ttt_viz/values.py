"""Checks on the numbers that users hand in."""

import math
from decimal import Decimal
from numbers import Integral, Real


def as_score(value: object, what: str) -> float:
    """A plain int or float, from any real number. `what` names it in the error."""
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real | Decimal) and not math.isnan(value):
        return float(value)
    raise ValueError(f"{what} is {value!r:.60}, which is not a number.")


def as_whole(value: object, what: str, *, least: int) -> int:
    """A plain int of at least `least`. `what` names it in the error."""
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least:
        return int(value)
    raise ValueError(f"{what} must be a whole number of at least {least}, not {value!r:.60}.")
