"""A progress bar that appears only once work turns out to be long."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

PATIENCE = 1.5  # seconds


@contextmanager
def progress(doing: str, unit: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the amount done so far."""
    started = time.monotonic()
    bar = None

    def report(done: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - started > PATIENCE:
            from tqdm.auto import tqdm

            # disable=None keeps the bar out of pipes and logs.
            style = {"unit": f" {unit}", "unit_scale": total is None, "leave": False}
            bar = stack.enter_context(tqdm(None, doing, total, initial=done, disable=None, **style))  # type: ignore[call-overload]
        if bar is not None:
            bar.update(done - bar.n)

    with ExitStack() as stack:
        yield report
