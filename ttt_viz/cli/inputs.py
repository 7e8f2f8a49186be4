"""The flags that say which game to search, shared by every command that takes one."""

import functools
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ttt_viz import files
from ttt_viz.games.protocol import Game
from ttt_viz.games.tictactoe import TicTacToe
from ttt_viz.games.tree import Tree

Command = Callable[..., Any]

_BOARD = ("size", "k", "turn", "scoring", "win")
_TREE = ("root", "levels", "branching")
_FLAGS = (
    click.option("--board", help='A board as text, such as "X.. .O. ..X", a file, or - for stdin.'),
    click.option("--size", help="The size of the board: 4, or 3x4 for rows and columns."),
    click.option("--k", type=int, help="How many in a row win."),
    click.option("--turn", help="Who moves: X or O."),
    click.option("--scoring", type=click.Choice(["flat", "depth"]), help="How a win is scored."),
    click.option("--win", type=float, help="What a win is worth."),
    click.option("--tree", help='A tree as text, such as "[[3, 5], [2, 9]]", a file, or -.'),
    click.option("--root", type=click.Choice(["max", "min"]), help="Who moves at the root."),
    click.option("--levels", help="The side at each level of the tree, such as max,chance."),
    click.option("--branching", type=int, help="The children of each node over a row of leaves."),
)


def with_flags(command: Command, *flags: Callable[[Command], Command]) -> Command:
    for flag in reversed(flags):
        command = flag(command)
    return command


def takes_game(command: Command) -> Command:
    """Add the flags, and pass the command what they describe as `game`: None if none is given."""

    @functools.wraps(command)
    def with_game(**flags: Any) -> Any:
        names = ("board", "tree", *_BOARD, *_TREE)
        given = {name: value for name in names if (value := flags.pop(name)) is not None}
        return command(game=_game(given), **flags)

    return with_flags(with_game, *_FLAGS)


def source(argument: str) -> str | bytes:
    """What an argument stands for: standard input for "-", a file's bytes, or else itself."""
    if argument == "-":
        return sys.stdin.buffer.read()
    if _is_file(argument) or re.fullmatch(r"[^\n\[({]*\w\.(?![xoXO]+$)[A-Za-z]{2,5}", argument):
        return files.read(argument)
    return argument


def _is_file(argument: str) -> bool:
    try:
        return Path(argument).exists() and not Path(argument).is_dir()
    except (OSError, ValueError):  # too long for a name, so it is text
        return False


def _game(given: dict[str, Any]) -> Game | None:
    if not given:
        return None
    is_tree = "tree" in given
    for name in given.keys() & (("board", *_BOARD) if is_tree else _TREE):
        belongs = "cannot be used with" if is_tree else "needs"
        raise ValueError(f"--{name} {belongs} --tree.")
    if is_tree:
        if "levels" in given:
            given["levels"] = re.split(r"[\s,]+", given["levels"].strip())
        return Tree(source(given.pop("tree")), **given)
    if "size" in given:
        given["size"] = board_size(given["size"])
    if given.get("win", 0.5).is_integer():
        given["win"] = int(given["win"])
    board = given.pop("board", None)
    return TicTacToe(None if board is None else source(board), **given)


def board_size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d+)\s*(?:[xX×,]\s*(\d+)\s*)?", text)):
        raise ValueError(f"--size must be like 4 or 3x4, not {text!r}.")
    return int(match[1]), int(match[2] or match[1])
