"""Find the setups in which a function makes sense, by trying each on a few small positions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any

from ttt_viz.teach.checking import truth
from ttt_viz.teach.checking.answers import Answer
from ttt_viz.teach.checking.boards import Layout, Marks
from ttt_viz.teach.checking.program import is_theirs
from ttt_viz.teach.checking.readings import Reading, reading_of
from ttt_viz.teach.checking.running import Line
from ttt_viz.teach.checking.setups import Asker, Setup

MOST_LOOPS = 8
BRIEF = 0.2  # seconds, for a small position once the program has been seen to hang


@dataclass(frozen=True)
class Fit:
    """A setup, the best reading of its answers, and the share of them right for X and for O."""

    setup: Setup
    reading: Reading
    shares: tuple[float, float] = (0, 0)
    hangs: bool = False
    sides: str = "XO"  # whose turn it may be in the positions that the function is held to

    @property
    def merit(self) -> float:
        return max(self.shares) + sum(self.shares)


def fits(asker: Asker, layouts: Sequence[Layout], marks: Sequence[Marks]) -> Iterator[Fit]:
    """Each fit that is flawless so far, the likeliest first. If none is, the nearest miss."""
    tried: list[Fit] = []
    loops = 0
    for layout in layouts:
        for setup in (setup for some in marks for setup in asker.setups(layout, some)):
            if loops < MOST_LOOPS:
                tried.append(fit := _fit(asker, setup, BRIEF if loops else asker.patience))
                loops += fit.hangs
                if min(fit.shares) == 1:
                    yield fit
        if any(max(fit.shares) >= 0.9 for fit in tried):
            break
    if any(min(fit.shares) == 1 for fit in tried):
        return
    halves = [_with_sides(asker, fit) for fit in [f for f in tried if max(f.shares) == 1][:12]]
    # What shows that it plays both sides is not undone by a setup that hides one of them.
    if both := [fit for fit in halves if fit.sides == "XO" and fit.setup.usual]:
        yield both[0]
    elif single := [fit for fit in halves if fit.sides != "XO"]:
        yield from single
    else:
        yield _with_sides(asker, _nearest(asker, [fit for fit in tried if fit.setup.usual]))


def _fit(asker: Asker, setup: Setup, seconds: float) -> Fit:
    def answers(mark: str, most: int | None = None) -> list[Answer]:
        asker.program.restore()
        found = []
        for board in truth.probes(mark)[:most]:
            found.append(answer := asker.ask(setup, board, seconds=seconds))
            if answer.fault and (most or answer.fault.kind != "crash"):
                break
        return found

    # Most setups are hopeless: all that comes back is a crash, or always the same thing.
    glance = answers("X", 3) + answers("O", 3)
    hangs = any(answer.fault and answer.fault.kind == "loop" for answer in glance)
    if hangs or len({(a.shown, a.left == a.board or a.left) for a in glance if not a.fault}) < 2:
        return Fit(setup, reading_of([], setup.layout), hangs=hangs)
    x, o = answers("X"), answers("O")
    reading = reading_of(x + o, setup.layout)
    x_share, o_share = (
        (len(side) - len(reading.wrong(side))) / len(truth.probes(mark))
        for mark, side in (("X", x), ("O", o))
    )
    hangs = any(answer.fault and answer.fault.kind == "loop" for answer in x + o)
    return Fit(setup, reading, (x_share, o_share), hangs)


def _nearest(asker: Asker, tried: list[Fit]) -> Fit:
    """The fit that is mostly right, or else the one in which most of the program gets to run."""
    best = max(tried, key=lambda fit: fit.merit)
    if max(best.shares) >= 0.8:
        return best
    for each, kept in ((1, 40), (4, 1)):
        boards = truth.probes("X")[:each] + truth.probes("O")[:each]
        reach = {id(fit): len(_lines_run(asker, fit.setup, boards)) for fit in tried}
        tried = sorted(tried, key=lambda fit: (reach[id(fit)], fit.merit), reverse=True)[:kept]
    nearest = tried[0].setup
    return (
        best
        if (best.setup.layout, best.setup.marks) == (nearest.layout, nearest.marks) and best.merit
        else tried[0]
    )


def _with_sides(asker: Asker, fit: Fit) -> Fit:
    """Hold a bot to one mark only, unless it shows that it means to play the other too."""
    own, other = "XO" if fit.shares[0] >= fit.shares[1] else "OX"
    if not max(fit.shares) or (asker.told and fit.reading.score):
        return fit
    asker.program.restore()
    answers = []
    for board in truth.telling(other):
        answers.append(answer := asker.ask(fit.setup, board, seconds=BRIEF))
        if answer.fault:
            slipped = issubclass(answer.fault.error, NameError | AttributeError | TypeError)
            return fit if slipped else replace(fit, sides=own)
    if len(fit.reading.wrong(answers)) < 0.35 * len(answers):
        return fit
    # It may search for the other side in a branch of its own, and get that branch wrong.
    outermost = [_lines_run(asker, fit.setup, _varied(mark), deepest=1) for mark in (own, other)]
    inside = [_lines_run(asker, fit.setup, _varied(mark)[:6]) for mark in (own, other)]
    branches = len(outermost[1] - outermost[0]) >= 2 and len(outermost[0] - outermost[1]) >= 2
    return fit if branches and 2 * len(inside[1]) > len(inside[0]) else replace(fit, sides=own)


def _varied(mark: str) -> tuple[str, ...]:
    return truth.probes(mark) + truth.telling(mark)[:6]


def _lines_run(asker: Asker, setup: Setup, boards: Sequence[str], deepest: int = 99) -> set[Line]:
    """The lines of the student's code that run, in calls nested no deeper than `deepest`."""
    lines: set[Line] = set()
    stack: list[FrameType] = []

    def tracer(frame: FrameType, event: str, _: Any) -> Any:
        if event == "call":
            if not is_theirs(frame.f_code) or len(stack) >= deepest:
                return None
            stack.append(frame)
        elif event == "return":
            stack.pop()
        else:
            lines.add(Line(frame.f_code.co_filename, frame.f_lineno))
        return tracer

    for board in boards:
        asker.program.restore()
        stack.clear()
        if asker.ask(setup, board, seconds=BRIEF / 2, tracer=tracer).fault:
            break
    return lines
