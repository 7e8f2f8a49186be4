"""The flags that say how to search, shared by `search` and `compare`."""

import re
from collections.abc import Mapping
from typing import Any

import click

from ttt_viz.cli.inputs import numbers
from ttt_viz.search.options import ALGORITHMS

FLAGS = (
    click.option("--depth", type=int, help="Stop after this many plies and estimate."),
    click.option("--order", help="centre, random, best, worst, or moves such as 4,0,2."),
    click.option("--window", help="The first α and β, such as -10,10."),
    click.option("--strict", is_flag=True, default=None, help="Cut only when α > β."),
    click.option("--fail", type=click.Choice(["soft", "hard"]), help="Clamp to the window or not."),
    click.option("--table", is_flag=True, default=None, help="Use a transposition table."),
    click.option("--symmetry", is_flag=True, default=None, help="Skip mirrored and turned moves."),
    click.option("--seconds", type=float, help="How long deepen may go on."),
    click.option("--evaluate", type=click.Choice(["playouts"]), help="Estimate by random games."),
    click.option("--playouts", type=int, help="How many random games make one estimate."),
    click.option("--seed", type=int, help="For random orders and playouts."),
    click.option("--budget", type=int, help="How many calls the search may store."),
)
NAMES = (
    *("depth", "order", "window", "strict", "fail", "table", "symmetry"),
    *("seconds", "evaluate", "playouts", "seed", "budget"),
)


class Algorithm(click.Choice[str]):
    """The name of a search, with or without the hyphen of alpha-beta."""

    def __init__(self) -> None:
        super().__init__(ALGORITHMS, case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(re.sub("[-_]", "", value), param, ctx)


def search_options(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of a search, from those of its flags that were given."""
    options = {name: flags[name] for name in NAMES if flags[name] is not None}
    if re.search(r"\d", options.get("order", "")):
        options["order"] = numbers(options["order"], "--order", "4,0,2")
    if "window" in options:
        options["window"] = numbers(options["window"], "--window", "-10,10")
    return options
