"""The record that a search returns."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from math import inf
from typing import Final, NamedTuple

from ttt_viz.games.protocol import MAX, MIN, Move, Side, State

Window = tuple[float, float]


class Kind(StrEnum):
    """How a call got its value."""

    INNER = "inner"  # from its children
    RESULT = "result"  # the game is over
    ESTIMATE = "estimate"  # the depth limit is reached
    HIT = "hit"  # from the transposition table


INNER: Final = Kind.INNER
RESULT: Final = Kind.RESULT
ESTIMATE: Final = Kind.ESTIMATE
HIT: Final = Kind.HIT


class Twin(NamedTuple):
    """A move that needs no search: after `turning`, it leads where the move `of` does."""

    move: Move
    of: int  # a place among the moves that are tried
    turning: str


class Hit(NamedTuple):
    """What the table knew, and the visit of this round, counted from 0, that found it out."""

    visit: int
    turning: str
    low: float
    high: float
    guessed: bool


class Moves(tuple[Move, ...]):
    """The moves to try, where there is more to say about them than a plain tuple can."""

    twins: tuple[Twin, ...]
    chances: tuple[float, ...]

    def __new__(
        cls, moves: Iterable[Move], *, twins: Iterable[Twin] = (), chances: Iterable[float] = ()
    ) -> "Moves":
        self = super().__new__(cls, moves)
        self.twins, self.chances = tuple(twins), tuple(chances)
        return self


class Call:
    """One call of a search. It never changes, so equal calls can share one record.

    `children[i]` is the call made for `moves[i]`, and any moves beyond them were pruned.
    `value` is what the call returned, which may be only a bound. What it proved is

        low ≤ the minimax value ≤ high

    and `guessed` says that an estimate went into it. `visits`, `leaves`, `cutoffs` and `steps`
    count the whole subtree, as if nothing were shared. Records compare by identity.
    """

    __slots__ = (
        *("kind", "state", "window", "value", "side", "moves", "children", "hit"),
        *("low", "high", "guessed", "visits", "leaves", "cutoffs", "steps"),
    )

    def __init__(
        self,
        kind: Kind,
        state: State,
        window: Window | None,
        value: float,
        side: Side | None = None,
        moves: tuple[Move, ...] = (),
        children: Sequence["Call"] = (),
        hit: Hit | None = None,
    ) -> None:
        low = high = value
        guessed = kind is ESTIMATE
        visits = leaves = steps = 1
        cutoffs = 0
        if children:
            searched = len(children)
            cutoffs = 1 if searched < len(moves) else 0
            # Enter and return, the cutoff, an update for each child and a skip for each twin.
            steps = 2 + cutoffs + searched + (len(moves.twins) if type(moves) is Moves else 0)
            leaves = 0
            # A pruned move could be worth anything, so a cutoff leaves one end open. These loops
            # run once for every edge, which is why they spell out max() and min().
            if side is MAX:
                low, high = -inf, inf if cutoffs else -inf
                for child in children:
                    if child.low > low:
                        low = child.low
                    if child.high > high:
                        high = child.high
            elif side is MIN:
                low, high = -inf if cutoffs else inf, inf
                for child in children:
                    if child.low < low:
                        low = child.low
                    if child.high < high:
                        high = child.high
            for child in children:
                visits += child.visits
                leaves += child.leaves
                cutoffs += child.cutoffs
                steps += child.steps
                guessed = guessed or child.guessed
        elif hit:
            low, high, guessed = hit.low, hit.high, hit.guessed
        self.kind: Final = kind
        self.state: Final = state
        self.window: Final = window
        self.value: Final = value
        self.side: Final = side
        self.moves: Final = moves
        self.children: Final[tuple[Call, ...]] = tuple(children)
        self.hit: Final = hit
        self.low: Final[float] = low
        self.high: Final[float] = high
        self.guessed: Final[bool] = guessed
        self.visits: Final[int] = visits
        self.leaves: Final[int] = leaves
        self.cutoffs: Final[int] = cutoffs
        self.steps: Final[int] = steps

    @property
    def twins(self) -> tuple[Twin, ...]:
        return getattr(self.moves, "twins", ())

    @property
    def chances(self) -> tuple[float, ...]:
        return getattr(self.moves, "chances", ())

    @property
    def pruned(self) -> tuple[Move, ...]:
        """The moves that a cutoff skipped."""
        return self.moves[len(self.children) :]

    def __repr__(self) -> str:
        return f"<Call on {self.state!r}: {self.value} after {self.visits:,} visits>"


class Round(NamedTuple):
    """One search from the root, with its depth limit if it had one.

    `decisive` is a size that no estimate reached and that no position at the limit can beat. A
    value of that size is a real win or loss, however many estimates were made beside it.
    """

    root: Call
    depth: int | None = None
    decisive: float | None = None

    def is_guess(self, value: float) -> bool:
        """Whether a value that was found among estimates might depend on them."""
        return self.decisive is None or abs(value) < self.decisive

    @property
    def estimated(self) -> bool:
        exact = self.root.low == self.root.high
        return self.root.guessed and (not exact or self.is_guess(self.root.low))


def records(roots: Iterable[Call]) -> Iterator[Call]:
    """Each stored call once, after all of its children."""
    seen: set[Call] = set()
    stack: list[tuple[Call | None, Iterator[Call]]] = [(None, iter(roots))]
    while stack:
        for call in stack[-1][1]:
            if call not in seen:
                seen.add(call)
                stack.append((call, iter(call.children)))
                break
        else:
            if finished := stack.pop()[0]:
                yield finished
