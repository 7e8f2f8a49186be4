"""Other processes, for any work that would hold up the server."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from math import inf
from typing import TypeVar

from ttt_viz.errors import TooLarge

T = TypeVar("T")


class Workers:
    """A pool with a queue of its own, so that one kind of work never waits for another."""

    def __init__(self, processes: int, *, niceness: int = 0, most_waiting: float = inf) -> None:
        self._processes, self._most_waiting, self._niceness = processes, most_waiting, niceness
        self._pool = self._new_pool()
        self._waiting = 0

    async def run(self, work: Callable[[], T]) -> T:
        if self._waiting >= self._most_waiting:
            raise TooLarge("The server is busy with other searches. Try again in a moment.")
        pool = self._pool
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work)
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = self._new_pool()
            raise TooLarge("The search was stopped, perhaps for want of memory.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        # A forked process would inherit the server's sockets, and keep them open.
        spawn = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._processes, spawn, _start_worker, (self._niceness,))


def _start_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    os.environ["TQDM_DISABLE"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
