"""What can be asked of a figure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, TypedDict

from ttt_viz.errors import TooLarge
from ttt_viz.games.protocol import Move
from ttt_viz.values import as_whole, check_names
from ttt_viz.wording import listed

MOST_NODES = 5_000
SHAPES = ("triangles", "circles")
FRAMES = ("steps", "cutoffs", "rounds")


class Keywords(TypedDict, total=False):
    """The options as keyword arguments. `Options` holds their defaults."""

    boards: bool
    shapes: str
    alpha_beta: bool | None
    visit_order: bool
    names: bool
    notes: bool
    best_line: bool
    depth: int | None
    subtree: Sequence[Move] | None
    nodes: int | None
    round: int | None
    left_to_right: bool
    greyscale: bool
    title: str | None
    legend: bool
    sentence: bool
    blank: bool
    frames: str | Sequence[int] | None
    dpi: int | None


@dataclass(frozen=True)
class Options:
    boards: bool = True
    shapes: str = "triangles"
    alpha_beta: bool | None = None
    visit_order: bool = False
    names: bool = True
    notes: bool = True
    best_line: bool = True
    depth: int | None = None
    subtree: Sequence[Move] | None = None
    nodes: int | None = None
    round: int | None = None
    left_to_right: bool = False
    greyscale: bool = False
    title: str | None = None
    legend: bool = False
    sentence: bool = True
    blank: bool = False
    frames: str | Sequence[int] | None = None
    dpi: int | None = None
    step: int | None = None


def checked(keywords: Mapping[str, Any]) -> Options:
    """The options of a figure, or a `ValueError` that says what is wrong with them."""
    check_names(keywords, [field.name for field in fields(Options)], "A figure")
    options = _each_alone(Options(**keywords))
    _all_together(options)
    return options


def asked_for(options: Options) -> list[str]:
    """The names of the options that differ from their defaults."""
    return [f.name for f in fields(Options) if getattr(options, f.name) != f.default]


def _each_alone(options: Options) -> Options:
    for field in fields(Options):
        value = getattr(options, field.name)
        if field.type in (bool, bool | None) and value not in (True, False, field.default):
            raise ValueError(f"{field.name} must be True or False, not {value!r:.60}.")
    chosen = isinstance(options.frames, list | tuple | range) and options.frames
    for name, choices in (("shapes", SHAPES), *[("frames", FRAMES)] * (not chosen)):
        if (value := getattr(options, name)) not in (*choices, getattr(Options, name)):
            quoted = listed((f'"{choice}"' for choice in choices), "or")
            raise ValueError(f"{name} must be {quoted}, not {value!r:.60}.")
    if not isinstance(options.title, str | None):
        raise ValueError(f"title must be text, not {options.title!r:.60}.")
    if not isinstance(options.subtree, list | tuple | str | None):
        raise ValueError(
            f"subtree must be a path, such as (0, 2), or a name, not {options.subtree!r:.60}."
        )
    wholes: dict[str, Any] = {
        name: as_whole(getattr(options, name), name, least=least)
        for name, least in (("depth", 0), ("nodes", 1), ("round", 1), ("dpi", 10))
        if getattr(options, name) is not None
    }
    if wholes.get("nodes", 0) > MOST_NODES:
        raise TooLarge(
            f"A figure holds at most {MOST_NODES:,} nodes. Draw a part with subtree= or depth=."
        )
    return replace(options, **wholes)


def _all_together(options: Options) -> None:
    at_a_step = options.step is not None
    refusals = {
        "blank=True shows the tree before any search, so it has no step= and no frames=.": (
            options.blank and (at_a_step or options.frames)
        ),
        "step= asks for one figure and frames= for a series. Give only one.": (
            at_a_step and options.frames
        ),
        "A step already belongs to a round, so give step= or round=, not both.": (
            at_a_step and options.round
        ),
    }
    for reason, applies in refusals.items():
        if applies:
            raise ValueError(reason)
