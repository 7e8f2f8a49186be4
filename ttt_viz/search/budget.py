"""Stop a search that would not finish."""

import math
import time
from collections.abc import Callable

from ttt_viz.errors import TooLarge
from ttt_viz.search.call import Call
from ttt_viz.search.textbook import Search

DEFAULT_RECORDS = 1_200_000  # about 700 MB on a 5×5 board
DEFAULT_SECONDS = 12  # of this thread's work, for games whose every call is slow

Progress = Callable[[int], object]


class OutOfTime(Exception):
    """The deadline of a timed search has passed."""


class Budget:
    """Counts the calls that are stored, and looks at the clock every so often."""

    def __init__(
        self, records: int, *, seconds: float = math.inf, progress: Progress | None = None
    ) -> None:
        self.records, self.seconds, self.progress = records, seconds, progress
        self.deadline = math.inf  # by time.monotonic()
        self.spent = 0
        self._next_look = 0
        self._started = time.thread_time()

    def watch(self, search: Search) -> Search:
        self._next_look = 0

        def watched(*question: object) -> Call:
            self.spent += 1
            if self.spent > self._next_look:
                self._look()
            return search(*question)

        return watched

    def _look(self) -> None:
        if self.spent > self.records:
            raise self._too_large(f"it stored {self.records:,} calls")
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if time.thread_time() - self._started > self.seconds:
            raise self._too_large(f"it worked for {self.seconds:g} s on {self.spent:,} calls")
        if self.progress:
            self.progress(self.spent)
        self._next_look = min(self.records, self.spent + (256 if self.deadline == math.inf else 8))

    def _too_large(self, cause: str) -> TooLarge:
        return TooLarge(
            f"This search is too large: {cause} and had not finished. Limit it with depth=, "
            f"such as depth=4, or let it store more with budget={self.records * 4:_}."
        )
