"""How fast a search's tree grew, beside what theory gives for a uniform tree."""

import math
from collections import Counter

from ttt_viz.search.call import Call


def levels(root: Call) -> list[Counter[Call]]:
    """For each depth, the records there and how many visits each stands for."""
    found = [Counter({root: 1})]
    while True:
        below: Counter[Call] = Counter()
        for call, times in found[-1].items():
            for child in call.children:
                below[child] += times
        if not below:
            return found
        found.append(below)


def branching_by_depth(root: Call) -> list[float]:
    """The mean number of moves, skipped ones included, of the inner nodes visited at each depth."""
    means = []
    for level in levels(root)[:-1]:
        inner = [(call, times) for call, times in level.items() if call.children]
        moves = sum((len(call.moves) + len(call.twins)) * times for call, times in inner)
        means.append(moves / sum(times for _, times in inner))
    return means


def every_leaf(branching: list[float]) -> int:
    """b^d: the leaves of a tree with these branching factors, level by level."""
    return round(math.prod(branching))


def best_case(branching: list[float]) -> int:
    """The fewest of them that alpha-beta can score: b^⌈d/2⌉ + b^⌊d/2⌋ − 1 (Knuth and Moore)."""
    return round(math.prod(branching[::2]) + math.prod(branching[1::2]) - 1)


def effective_branching(visits: int, depth: int) -> float | None:
    """The b for which a uniform tree of this depth has as many nodes: 1 + b + … + b^d = visits."""
    if depth == 0:
        return None
    low, high = 0.0, math.pow(visits, 1 / depth)
    for _ in range(60):
        middle = (low + high) / 2
        if sum(middle**power for power in range(depth + 1)) < visits:
            low = middle
        else:
            high = middle
    return round(high, 9)
