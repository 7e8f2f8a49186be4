"""What can be asked of a search, and the reasons for refusing what makes no sense."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypedDict

from ttt_viz.games.protocol import State
from ttt_viz.search.ordering import NAMED_ORDERS, Order
from ttt_viz.values import as_score, as_whole, check_names
from ttt_viz.wording import listed

ALGORITHMS = ("minimax", "alphabeta", "deepen", "expectimax")


class Keywords(TypedDict, total=False):
    """The options as keyword arguments. `Options` holds their defaults."""

    depth: int | None
    evaluate: Callable[[State], float] | str | None
    order: Order | None
    table: bool
    symmetry: bool
    window: Sequence[float] | None
    strict: bool
    fail: str
    seconds: float | None
    playouts: int | None
    seed: int
    budget: int | None


@dataclass(frozen=True)
class Options:
    depth: int | None = None
    evaluate: Callable[[State], float] | str | None = None
    order: Order | None = None
    table: bool = False
    symmetry: bool = False
    window: Sequence[float] | None = None
    strict: bool = False
    fail: str = "soft"
    seconds: float | None = None
    playouts: int | None = None
    seed: int = 0
    budget: int | None = None


def checked(algorithm: str, keywords: Mapping[str, Any]) -> Options:
    """The options of a search, or a `ValueError` that says what is wrong with them."""
    if algorithm not in ALGORITHMS:
        raise ValueError(f"The algorithm must be {listed(ALGORITHMS, 'or')}, not {algorithm!r}.")
    check_names(keywords, [field.name for field in fields(Options)], "A search")
    options = _each_alone(Options(**keywords))
    _all_together(algorithm, options)
    return options


def _each_alone(options: Options) -> Options:
    for name in ("table", "symmetry", "strict"):
        if getattr(options, name) not in (True, False):
            raise ValueError(f"{name} must be True or False, not {getattr(options, name)!r}.")
    if options.fail not in ("soft", "hard"):
        raise ValueError(f'fail must be "soft" or "hard", not {options.fail!r}.')
    if options.evaluate not in (None, "playouts") and not callable(options.evaluate):
        raise ValueError(f'evaluate must be a function or "playouts", not {options.evaluate!r}.')
    if options.seconds is not None and as_score(options.seconds, "seconds") < 0:
        raise ValueError(f"seconds must be 0 or more, not {options.seconds}.")
    order = options.order
    if isinstance(order, str) and (order := order.replace("center", "centre")) not in NAMED_ORDERS:
        raise ValueError(f"A named order is {listed(NAMED_ORDERS, 'or')}, not {order!r}.")
    wholes: dict[str, Any] = {
        name: as_whole(getattr(options, name), name, least=least)
        for name, least in (("depth", 0), ("playouts", 1), ("budget", 1), ("seed", 0))
        if getattr(options, name) is not None
    }
    return replace(options, order=order, window=_window(options.window), **wholes)


def _window(window: Sequence[float] | None) -> tuple[float, float] | None:
    if window is None:
        return None
    if not isinstance(window, list | tuple) or len(window) != 2:
        raise ValueError(f"window must be a pair (alpha, beta), not {window!r}.")
    alpha, beta = as_score(window[0], "The window's α"), as_score(window[1], "The window's β")
    if alpha >= beta:
        raise ValueError(f"The window {tuple(window)} is empty: α must be below β.")
    return alpha, beta


def _all_together(algorithm: str, options: Options) -> None:
    prunes, deepens = algorithm in ("alphabeta", "deepen"), algorithm == "deepen"
    refusals = {
        f"{algorithm} has no α and β, so window=, strict= and fail= do not apply. Use alphabeta.": (
            not prunes and (options.window or options.strict or options.fail != "soft")
        ),
        'strict=True and fail="hard" do not go together: a value clamped to the window never '
        "passes it, so α > β could not be relied on to cut.": (
            options.strict and options.fail == "hard"
        ),
        "seconds= needs a search that can stop between rounds. Use deepen.": (
            not deepens and options.seconds is not None
        ),
        "deepen starts at depth 1, so depth must be at least 1.": deepens and options.depth == 0,
        "evaluate= scores the positions at the depth limit, so it needs depth= too.": (
            options.evaluate is not None and options.depth is None and not deepens
        ),
        'playouts= counts the playouts of evaluate="playouts", so it needs that too.': (
            options.playouts is not None and options.evaluate != "playouts"
        ),
        "The best and the worst order are those for one alpha-beta search. deepen takes its order "
        "from the last round, and expectimax prunes nothing.": (
            algorithm in ("deepen", "expectimax")
            and isinstance(options.order, str)
            and options.order in ("best", "worst")
        ),
    }
    for reason, applies in refusals.items():
        if applies:
            raise ValueError(reason)
