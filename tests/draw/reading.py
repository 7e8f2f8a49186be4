"""Read a figure back from its SVG, as a program that knows nothing of how it was drawn."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]  # figure 5.2 of Russell and Norvig's third edition


class Node(NamedTuple):
    kind: str
    value: str
    notes: str
    left: float
    top: float
    right: float
    bottom: float
    corners: int

    @property
    def place(self):
        return self[3:7]


class Figure:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.size = self.root.get("width"), self.root.get("height")
        self.height = float(self.root.get("viewBox").split()[3])
        groups = list(self.root.iter(f"{SVG}g"))
        shapes = [g for g in groups if re.fullmatch(r"node \w+", g.get("class", ""))]
        self.nodes = [self._node(g) for g in sorted(shapes, key=lambda g: int(g.get("id")[4:]))]
        self.edges = [g for g in groups if g.get("class", "").startswith("edge")]
        self.words = " ".join(text.text for text in self.root.iter(f"{SVG}text"))
        self.description = self.root.find(f"{SVG}desc").text

    def paths(self, kind):
        return [g.find(f"{SVG}path") for g in self.edges if g.get("class") == f"edge {kind}"]

    def _node(self, group):
        shape, *_ = group
        if shape.tag == f"{SVG}ellipse":
            x, y, r = (float(shape.get(name)) for name in ("cx", "cy", "rx"))
            points = [(x - r, y - r), (x + r, y + r)]
        else:
            pairs = re.findall(r"(-?[\d.]+),(-?[\d.]+)", shape.get("points") or shape.get("d"))
            points = [(float(x), float(y)) for x, y in pairs]
        xs, ys = [x for x, _ in points], [y + self.height for _, y in points]
        texts = group.findall(f"{SVG}text")
        value = "".join(text.text for text in texts if text.get("text-anchor") == "middle")
        notes = " ".join(text.text for text in texts if text.get("text-anchor") != "middle")
        bounds = (round(n) for n in (min(xs), min(ys), max(xs), max(ys)))
        return Node(group.get("class")[5:], value, notes, *bounds, len(set(points)))


def drawn(trace, **options):
    return Figure(trace.to_graphviz(**options).pipe("svg"))


def near(places, others):
    """Whether two lists of places agree to the point that coordinates are rounded to."""
    pairs = zip(places, others, strict=True)
    return all(abs(a - b) <= 1 for one, other in pairs for a, b in zip(one, other, strict=True))
