"""How long a figure takes: python benchmarks/figures.py"""

import random
import statistics
import tempfile
import time
from pathlib import Path

import ttt_viz as tv

REPEATS = 3
FORMATS = ("svg", "pdf", "png")


def tree(branching: tuple[int, ...], rng: random.Random) -> object:
    if not branching:
        return rng.randint(-20, 20)
    return [tree(branching[1:], rng) for _ in range(branching[0])]


def seconds(game: tv.Game, path: Path, nodes: int | None) -> float:
    """The time to save a fresh trace, with none of its nodes unfolded yet."""
    trace = tv.alphabeta(game)
    started = time.perf_counter()
    trace.save(path, nodes=nodes)
    return time.perf_counter() - started


def main() -> None:
    figures = {
        "a typed tree of 341 nodes": (tv.Tree(tree((4, 4, 4, 4), random.Random(0))), 341),
        "300 boards": (tv.TicTacToe(), 300),
        "the empty 3×3 board, folded": (tv.TicTacToe(), None),
    }
    print(f"| figure | {' | '.join(FORMATS)} |\n|---|{'--:|' * len(FORMATS)}")
    with tempfile.TemporaryDirectory() as folder:
        for name, (game, nodes) in figures.items():
            paths = (Path(folder, f"figure.{format}") for format in FORMATS)
            times = ([seconds(game, path, nodes) for _ in range(REPEATS)] for path in paths)
            print(f"| {name} | {' | '.join(f'{statistics.median(t):.2f} s' for t in times)} |")


if __name__ == "__main__":
    main()
