"""Tell positions apart, whatever a game uses for its states."""

import random
import re
from collections.abc import Hashable, Mapping, Set

from ttt_viz.games.protocol import State


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def key(state: State) -> Hashable:
    """A hashable stand-in that is equal for equal states."""
    if type(state) is str:
        return state
    return frozen(vars(state) if _lacks(state, "__hash__") else state)


def frozen(value: object) -> Hashable:
    """The value with each list, set, dict and array inside it made hashable."""
    if is_hashable(value):
        return value
    if isinstance(value, Mapping):
        contents = frozenset((name, frozen(item)) for name, item in value.items())
        return (contents, frozen(getattr(value, "__dict__", None) or None))
    if isinstance(value, Set):
        return frozenset(value)
    if isinstance(value, list | tuple | bytearray):
        return tuple(frozen(item) for item in value)
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if hasattr(value, "__dict__"):
        return frozen(vars(value))
    raise ValueError(f"This search must compare states, but {value!r:.60} cannot be hashed.")


def dice(state: State, seed: int) -> random.Random:
    """Random numbers that depend on the position alone, so that equal calls stay equal."""
    return random.Random(f"{seed} {described(state)}")


def described(state: State) -> str:
    """The state in print, without the memory addresses that differ from run to run."""
    plain = _lacks(state, "__repr__")
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(vars(state) if plain else state))


def printed(state: State) -> str:
    """The state as `print` gives it, or its fields where that would be only an address."""
    return described(state) if _lacks(state, "__str__") else str(state)


def _lacks(state: State, method: str) -> bool:
    """Whether the state is an object with fields whose class leaves this method to `object`."""
    return hasattr(state, "__dict__") and getattr(type(state), method) is getattr(object, method)
