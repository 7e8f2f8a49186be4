"""Count the work of several searches, side by side."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from ttt_viz.api.findings import Findings
from ttt_viz.api.searches import alphabeta, minimax
from ttt_viz.api.trace import Trace
from ttt_viz.games.protocol import Game
from ttt_viz.trace import growth
from ttt_viz.trace.record import forest_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Search = Callable[..., Trace]
Row = dict[str, Any]


def measure(
    game: Game,
    searches: Mapping[str, Search | Mapping[str, Any]] | None = None,
    *,
    depths: Iterable[int] | None = None,
) -> Findings:
    """A table and a chart of visits, leaves, cutoffs and effective branching factor.

    searches  a name for each search, and either the search, such as `tv.minimax`, or a dict of
              options for alpha-beta; minimax and plain alpha-beta if left out
    depths    the depth limits to try each search at; no limit if left out

    "b^d" and "best case" are the leaves of a tree that branches, level by level, as the first
    search found it to, and the fewest of those that plain alpha-beta could score. Where games end
    early, as in tic-tac-toe, a real search can score fewer than either.
    """
    named = {"minimax": minimax, "alpha-beta": alphabeta} if searches is None else searches
    if not isinstance(named, Mapping) or not named:
        raise ValueError('searches must be a dict, such as {"centre": {"order": "centre"}}.')
    limits = [{}] if depths is None else [{"depth": depth} for depth in _several(depths)]
    rows: list[Row] = []
    for limit in limits:
        traces = {name: _run(name, search, game, limit) for name, search in named.items()}
        branching = growth.branching_by_depth(
            forest_of(next(iter(traces.values()))).rounds[-1].root
        )
        rows += [_row(str(name), trace, branching) for name, trace in traces.items()]
    if len(limits) > 1:
        return Findings("Leaves scored at each depth", rows, partial(_plot_depths, rows))
    size = (7.2, 1.6 + 0.6 * len(rows))
    return Findings("The work of each search", rows, partial(_plot_searches, rows), size=size)


def _several(depths: Iterable[int]) -> list[int]:
    if not isinstance(depths, Iterable) or not (listed := list(depths)):
        raise ValueError(f"depths must be a list of depths, such as range(1, 6), not {depths!r}.")
    return listed


def _run(name: str, search: object, game: Game, limit: Mapping[str, Any]) -> Trace:
    if isinstance(search, Mapping):
        return alphabeta(game, **{**search, **limit})
    trace = search(game, **limit) if callable(search) else None
    if not isinstance(trace, Trace):
        raise ValueError(f"{name!r} must be a search, such as tv.minimax, or a dict of options.")
    return trace


def _row(name: str, trace: Trace, branching: list[float]) -> Row:
    root, limit, _ = forest_of(trace).rounds[-1]
    reached = len(growth.levels(root)) - 1
    return {
        "search": name,
        "depth": reached if limit is None else limit,
        "visits": trace.visited,
        "leaves": trace.leaves,
        "cutoffs": len(trace.cutoffs),
        "effective branching": growth.effective_branching(trace.visited, reached),
        "b^d": growth.every_leaf(branching),
        "best case": growth.best_case(branching),
    }


def _plot_depths(rows: list[Row], axes: "Axes") -> None:
    series = defaultdict(list)
    for row in rows:
        series[row["search"]].append(row)
    for name, points in series.items():
        axes.plot([row["depth"] for row in points], [row["leaves"] for row in points], label=name)
    depths = [row["depth"] for row in points]
    for theory, dashes in (("b^d", "--"), ("best case", ":")):
        leaves = [row[theory] for row in points]
        axes.plot(depths, leaves, dashes, color="grey", marker="", label=theory, zorder=1)
    axes.set(yscale="log", xticks=depths, xlabel="depth", title="Leaves scored, on a log scale")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_formatter("")
    axes.grid(axis="y")
    axes.legend()


def _plot_searches(rows: list[Row], axes: "Axes") -> None:
    for shift, counter, hatch in ((-0.2, "visits", ""), (0.2, "leaves", "//")):
        places, counts = [i + shift for i in range(len(rows))], [row[counter] for row in rows]
        bars = axes.barh(places, counts, 0.38, label=counter, hatch=hatch, edgecolor="white")
        axes.bar_label(bars, fmt="{:,.0f}", padding=3, bbox={"color": "white", "pad": 0.5})
    for theory, dashes in (("b^d", "--"), ("best case", ":")):
        label = f"{theory} leaves"
        axes.axvline(rows[0][theory], linestyle=dashes, color="grey", label=label, zorder=0)
    most = max(max(row["visits"], row["b^d"]) for row in rows)
    axes.set(xscale="log", xlim=(1, most**1.2 + 9), title="The work of each search, on a log scale")
    axes.set_yticks(range(len(rows)), [row["search"] for row in rows])
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.invert_yaxis()
    axes.figure.legend(loc="outside lower center", ncols=4)
