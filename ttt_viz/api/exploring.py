"""Open the explorer on a trace or a comparison."""

from typing import Any

import traitlets

from ttt_viz.api import whatif
from ttt_viz.api.question import question_of
from ttt_viz.explore.payload import payload
from ttt_viz.explore.widget import Explorer
from ttt_viz.trace.record import Record, forest_of


class TraceExplorer(Explorer):
    """The explorer of one search. "What if?" replaces `trace`, which can be observed and set."""

    trace = traitlets.Instance(Record)
    _form: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)
    _selected: Any = traitlets.List(None, allow_none=True).tag(sync=True)

    def __init__(self, trace: Record, *, step: int) -> None:
        super().__init__([forest_of(trace)], step=step, trace=trace, _form=_form(trace))
        self.observe(self._show, "trace")
        self.on_msg(self._answer)

    def _show(self, change: Any) -> None:
        """Start the new search over, unless the old one was at its end."""
        was_finished = self.step == len(change.old.steps) - 1
        self._forests = [forest_of(self.trace)]
        with self.hold_sync():
            self._form, self._payload = _form(self.trace), payload(*self._forests)
            self.step = -1 if was_finished and self.step else 0

    def _answer(self, _: object, change: dict[str, Any], __: object) -> None:
        question = question_of(self.trace)
        assert question, "the browser offers changes only where there is a question to change"
        try:
            trace, selected = whatif.answer(question, forest_of(self.trace), change)
        except ValueError as error:
            self.send({"refused": str(error)})
            return
        with self.hold_sync():
            self._selected, self.trace = selected, trace


def _form(trace: Record) -> dict[str, Any] | None:
    question = question_of(trace)
    return whatif.form(question) if question else None


def compare(a: Record, b: Record, *, step: int = 0) -> Explorer:
    return Explorer([forest_of(a), forest_of(b)], step=step)
