"""The colours and type of every figure. Lengths are in points."""

import re
import textwrap
import unicodedata
from functools import lru_cache
from typing import NamedTuple

COLOURS = {
    "ink": "#18202c",
    "soft": "#4d5868",
    "grey": "#929caa",
    "faded": "#6f7a89",
    "paper": "#ffffff",
    "max": "#1756b8",
    "max tint": "#dfebfd",
    "min": "#b23a0e",
    "min tint": "#fde8dc",
    "chance": "#0b6e54",
    "chance tint": "#d9f3e9",
    "guess": "#6b3fa0",
    "guess tint": "#f0e9f9",
    "current": "#d99100",
    "current tint": "#fff1c2",
}


class Paint(NamedTuple):
    """How something is drawn. Each colour is a key of COLOURS."""

    line: str
    fill: str = "paper"
    text: str = "ink"
    width: float = 1.3
    dash: str = "solid"


NODES = {
    "max": Paint("max", "max tint"),
    "min": Paint("min", "min tint"),
    "chance": Paint("chance", "chance tint"),
    "leaf": Paint("ink"),
    "estimate": Paint("guess", "guess tint", "guess"),
    "borrowed": Paint("ink", width=1.6, dash="dotted"),  # a table hit or a twin
    "ahead": Paint("grey", text="faded", width=1),
    "skipped": Paint("grey", text="faded", width=1, dash="dashed"),
    "current": Paint("current", "current tint", width=3),
}
EDGES = {  # from the lightest to the heaviest
    "pruned": Paint("grey", width=1.1, dash="dashed"),
    "unseen": Paint("grey", width=0.7),
    "twin": Paint("soft", width=1.3, dash="dotted"),
    "link": Paint("chance", width=1.4, dash="dotted"),
    "searched": Paint("soft", width=1.1),
    "path": Paint("current", width=3),
    "best": Paint("ink", width=3.4),
    "bar": Paint("min", width=2.6),
}

VALUE_SIZE, NOTE_SIZE, SENTENCE_SIZE, TITLE_SIZE = 14, 11, 13, 18
LEADING = 1.25
CELL = 15


def colours(*, greyscale: bool) -> dict[str, str]:
    if not greyscale:
        return COLOURS
    # Amber turns into a pale grey, and the current step must stand out.
    stronger = {"current": "#000000", "current tint": "#d4d4d4"}
    return {name: _grey(rgb) for name, rgb in COLOURS.items()} | stronger


def _grey(rgb: str) -> str:
    red, green, blue = bytes.fromhex(rgb[1:])
    return "#" + f"{round(0.299 * red + 0.587 * green + 0.114 * blue):02x}" * 3


@lru_cache(maxsize=4096)
def width_of(text: str, size: float, bold: bool = False) -> float:
    """About how wide a line is in DejaVu Sans or Verdana, which few fonts are wider than."""
    return sum(map(_ems, text)) * size * (1.18 if bold else 1.05)


def _ems(character: str) -> float:
    if character in " .,:;'!|ijlI":
        return 0.32
    if character in "()[]-/frt":
        return 0.4
    if character in "mwMW%@…" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.64 if character.islower() or character.isdigit() else 0.82


def wrapped(text: str, columns: int) -> list[str]:
    """Text as lines, without the control characters that XML and TeX cannot hold."""
    lines = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text).split("\n")
    return [part for line in lines for part in _broken(line, columns) if part.strip()]


def _broken(line: str, columns: int) -> list[str]:
    if len(line) <= columns:
        return [line]
    glued = re.sub(r" (?=[×÷=]|− )|(?<=[×÷=+−]) ", "\0", line)  # a term of a sum stays on one line
    parts = textwrap.wrap(glued, columns, break_on_hyphens=False, break_long_words=False)
    return [part.replace("\0", " ") for part in parts]
