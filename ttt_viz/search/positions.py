"""Tell positions apart, whatever a game uses for its states."""

import random
import re
from collections.abc import Hashable, Mapping, Sequence, Set

from ttt_viz.games.protocol import State

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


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
    return frozen((lacks(state, "__hash__") and _fields(state)) or state)


def frozen(value: object) -> Hashable:
    """The value with each list, set, dict and array inside it made hashable."""
    if is_hashable(value):
        return value
    if isinstance(value, Mapping):
        contents = frozenset((name, frozen(item)) for name, item in value.items())
        return (contents, frozen(_fields(value) or None))
    if isinstance(value, Set):
        return frozenset(value)
    if isinstance(value, Sequence):
        return tuple(frozen(item) for item in value)
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if fields := _fields(value):
        return frozen(fields)
    raise ValueError(f"This search must compare states, but {value!r:.60} cannot be hashed.")


def dice(state: State, seed: int) -> random.Random:
    """Random numbers that depend on the position alone, so that equal calls stay equal."""
    return random.Random(f"{seed} {described(state)}")


def described(state: State) -> str:
    """The state's `repr`, without the memory addresses that differ from run to run."""
    return _ADDRESS.sub("", repr((lacks(state, "__repr__") and _fields(state)) or state))


def printed(state: State) -> str:
    """The state as `print` gives it, or its fields where that would be only an address."""
    return described(state) if lacks(state, "__str__") else _ADDRESS.sub("", str(state))


def lacks(value: object, method: str) -> bool:
    """Whether a value's class leaves this method to `object`."""
    return getattr(type(value), method) is getattr(object, method)


def _fields(value: object) -> dict[str, object]:
    slots = (name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()))
    named = {name: getattr(value, name, None) for name in slots if not name.startswith("__")}
    return named | getattr(value, "__dict__", {})
