"""Run a function on some boards again, this time to see how it gets its answers."""

from collections.abc import Sequence
from types import FrameType
from typing import Any, NamedTuple

from ttt_viz.teach.checking import truth
from ttt_viz.teach.checking.inferring import Fit
from ttt_viz.teach.checking.program import is_theirs
from ttt_viz.teach.checking.recording import MOST_CALLS, Arguments, Recorder, Recursion, Seen
from ttt_viz.teach.checking.running import Line
from ttt_viz.teach.checking.searches import Search, on_boards, scale_of
from ttt_viz.teach.checking.setups import Asker


class Watched(NamedTuple):
    searches: dict[str, Search]  # by board
    leaves_marks: bool  # whether some call came back with more marks than it was given


def samples(sides: str) -> list[str]:
    """Boards that are large enough for cutoffs of every kind, and small enough to record."""
    sizes = [(3, 4), (4, 10), (5, 6), (6, 2 if sides == "O" else 0)]
    return [
        board
        for empty, each in sizes
        for board in truth.level(empty)[7 :: len(truth.level(empty)) // 12][:each]
        if truth.mover(board) in sides
    ]


def watch(asker: Asker, fit: Fit, boards: Sequence[str]) -> Watched:
    setup, marks = fit.setup, fit.setup.marks
    recursion = Recursion()
    for board in boards[::3]:
        asker.program.restore()
        if asker.ask(setup, board, tracer=recursion).fault:
            return Watched({}, False)

    def locate(arguments: Arguments) -> str | None:
        passed = [*arguments.get("board", ()), *arguments.get(None, ()), *arguments.get("game", ())]
        shared = [variable.value for variable in asker.shared]
        return next(filter(None, map(marks.read, passed + shared)), None)

    recorded: list[tuple[Seen, int | None]] = []
    for board in boards if recursion.codes else ():
        asker.program.restore()
        recorder = Recorder(board, recursion.codes, locate)
        answer = asker.ask(setup, board, tracer=recorder.tracer)
        if not answer.fault and 0 < recorder.calls <= MOST_CALLS:
            move = fit.reading.move
            only_moves = move and not fit.reading.score
            recorder.root.returned = None if only_moves else recorder.root.returned
            recorded.append((recorder.root, move.cell(answer) if move and only_moves else None))
    scale = scale_of([root for root, _ in recorded])
    searches = {
        root.state: search
        for root, chosen in recorded
        if scale and (search := on_boards(root, scale, chosen))
    }
    below = (seen for root, _ in recorded for seen in root.walk()[1:])
    return Watched(searches, any(has_more_marks(seen.state, seen.left) for seen in below))


def has_more_marks(before: str, after: str | None) -> bool:
    return bool(after) and (after or "").count(".") < before.count(".") and "?" not in (after or "")


def line_that_changes(asker: Asker, fit: Fit, board: str) -> Line | None:
    """The last line to write to a cell that ends up changed."""
    writers: dict[int, Line | None] = {}
    now, running = board, None

    def tracer(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal now, running
        if not is_theirs(frame.f_code):
            return None
        before, now = now, fit.setup.marks.read(asker.held) or "?" * 9
        for cell in range(9):
            if before[cell] != now[cell]:
                writers.pop(cell, None)
                writers[cell] = running
        at = frame.f_back if event == "return" and frame.f_back else frame
        running = Line(at.f_code.co_filename, at.f_lineno)
        return tracer

    asker.program.restore()
    asker.ask(fit.setup, board, tracer=tracer)
    return next(
        (line for cell, line in reversed(writers.items()) if now[cell] != board[cell]), None
    )
