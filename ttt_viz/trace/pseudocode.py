"""The pseudocode shown beside a search. A line is lit when its tag is the frame's `line`."""

from typing import NamedTuple

from ttt_viz.search.method import Method


class Line(NamedTuple):
    tag: str
    text: str


def pseudocode(method: Method, *, limited: bool) -> list[Line]:
    """The algorithm with just the refinements in use. `limited` says that it has a depth limit."""
    if not method.proves:
        return []
    bounds = ", α, β" if method.prunes else ""
    child = f"search(c{', d−1' * limited}{bounds})"
    clamped = "clamp(v)" if method.hard else "v"
    returns = f"return store({clamped})" if method.table else f"return {clamped}"
    lines = [
        (True, "", f"search(node{', d' * limited}{bounds}):"),
        (True, "result", "  if over: return score"),
        (limited, "estimate", "  if d = 0: return estimate"),
        (method.table, "hit", "  if table suffices: return it"),
    ]
    for side, worst, bound in (("max", "−∞", "α"), ("min", "+∞", "β")):
        lines += [
            (True, f"{side} enter", f"  if {side.upper()} moves:"),
            (True, f"{side} enter", f"    v = {worst}"),
            (True, f"{side} enter", "    for each child c:"),
            (method.symmetry, f"{side} skip", "      if it has a twin: skip it"),
            (True, f"{side} update", f"      v = {side}(v, {child})"),
            (method.prunes, f"{side} update", f"      {bound} = {side}({bound}, v)"),
            (
                method.prunes,
                f"{side} prune",
                f"      if α {'>' if method.strict else '≥'} β: break",
            ),
            (True, f"{side} return", f"    {returns}"),
        ]
    if method.algorithm == "expectimax":
        lines += [
            (True, "chance enter", "  if chance moves:"),
            (True, "chance enter", "    v = 0"),
            (True, "chance enter", "    for each child c:"),
            (True, "chance update", f"      v += p × {child}"),
            (True, "chance return", f"    {returns}"),
        ]
    return [Line(tag, text) for used, tag, text in lines if used]
