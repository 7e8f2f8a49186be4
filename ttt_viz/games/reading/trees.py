"""Read a tree."""

from dataclasses import dataclass

from ttt_viz.values import as_score


@dataclass(frozen=True, slots=True)
class Branch:
    """A node of a typed tree: a leaf has a value, and any other node has children."""

    name: str = ""
    value: float = 0
    children: tuple["Branch", ...] = ()


def read_tree(source: object) -> Branch:
    if isinstance(source, Branch):
        return source
    if not isinstance(source, list | tuple):
        return Branch(value=as_score(source, "A leaf"))
    if not source:
        raise ValueError("A node is empty.")
    return Branch(children=tuple(read_tree(child) for child in source))
