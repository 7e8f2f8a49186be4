"""Choose a step's phrases and fill them in. `explore/js/trace/sentence.js` does the same."""

from collections.abc import Iterator
from math import inf

from ttt_viz.games.protocol import CHANCE, MAX, MIN
from ttt_viz.search.call import ESTIMATE
from ttt_viz.trace.frames import Frame
from ttt_viz.trace.nodes import Node
from ttt_viz.trace.phrases import PHRASES
from ttt_viz.trace.proofs import Claim
from ttt_viz.wording import capital, count, number

Slots = dict[str, str]
Parts = Iterator[tuple[str, Slots]]


def sentence(frame: Frame) -> str:
    """What happens at a step, and why."""
    parts = _TELLERS[frame.kind] if frame.node.forest.method.proves else _recorded
    common = _common_slots(frame)
    return " ".join(
        (PHRASES.get(f"{key} {frame.call.side}") or PHRASES[key]).format_map(common | slots)
        for key, slots in parts(frame)
    )


def _common_slots(frame: Frame) -> Slots:
    node, side = frame.node, frame.call.side
    player, name = node.forest.scene.player, node.look.name
    here = name or ("this position" if node.parent else "the root")
    return {
        "max": player(MAX),
        "min": player(MIN),
        "mover": player(side),
        "other": player(MIN if side is MAX else MAX),
        "chooser": player(node.parent.side) if node.parent else "",
        "move": _move(node) if node.parent else "",
        "name": name or "the root",
        "here": here,
        "Here": name or capital(here),
        "at": f"at {name}" if name else "here",
        "round": str(node.round + 1),
        "note": node.look.note,
        "number": number(frame.call.value),
        "alpha": _number(frame.now.alpha),
        "beta": _number(frame.now.beta),
    }


def _arrive(node: Node) -> Parts:
    if node.parent:
        yield "tries" if node.chance is None else "happens", {"chance": _number(node.chance)}
    elif node.forest.method.algorithm == "deepen":
        yield "next round" if node.round else "first round", {}
    else:
        yield "start", {}


def _enter(frame: Frame) -> Parts:
    call = frame.call
    yield from _arrive(frame.node)
    yield "choose", {"moves": count(len(call.moves) + len(call.twins), "move")}
    if call.window == (-inf, inf):
        yield "open window", {}
    elif call.window:
        yield "window" if frame.node.parent else "first window", {}


def _evaluate(frame: Frame) -> Parts:
    node, hit = frame.node, frame.call.hit
    yield from _arrive(node)
    if hit and (source := node.original) and (claim := node.claim(frame.step)):
        slots = {"source": source.name, "turning": hit.turning, "worth": _worth(claim)}
        yield "turned hit" if hit.turning else "hit", slots
        yield f"hit {claim.relation}", {}
    elif frame.call.kind is ESTIMATE:
        yield "estimate", {}
    else:
        yield "result" if node.look.note else "leaf", {}


def _skip(frame: Frame) -> Parts:
    [child] = frame.skipped
    assert child.twin
    yield "twin", _about(child) | {"turning": child.twin.turning, "kept": _move(child.original)}


def _update(frame: Frame) -> Parts:
    node, child = frame.node, frame.node.visited_children[frame.done - 1]
    before, now = node.marks[frame.done - 1], frame.now
    claim, returned = child.claim(frame.step), frame.call.children[frame.done - 1].value
    yield "child", _about(child) | {"worth": _worth(claim)}
    if claim and claim.number != returned:
        yield "child clamped", {"returned": number(returned)}
    if frame.call.side is CHANCE:
        yield "weighed", {"chance": _number(child.chance)}
    elif now.alpha is not None and now.beta is not None:
        yield _bound(frame)
        if now.alpha == now.beta and node.forest.method.strict:
            if frame.done < len(frame.call.moves) and before.alpha != before.beta:
                yield "strict tie", {}
        elif now.alpha >= now.beta and not frame.call.pruned:
            yield "nothing left", {}
    elif before.best is None:
        yield "first option", {}
    else:
        tie = returned == before.value
        slots = {"old": _number(before.value), "kept": _move(node.visited_children[before.best])}
        yield "tie" if tie else "worse" if now.best == before.best else "better", slots


def _bound(frame: Frame) -> tuple[str, Slots]:
    """What a child's value does to the mover's own bound."""
    before, now = frame.node.marks[frame.done - 1], frame.now
    is_max = frame.call.side is MAX
    old, origin = (before.alpha, now.alpha_from) if is_max else (before.beta, now.beta_from)
    if old != (now.alpha if is_max else now.beta):
        return "tighten", {"old": _number(old)}
    if origin is None:
        return "keep window", {}
    holder = frame.node.lineage[origin[0]]
    where = "here" if holder is frame.node else f"at {holder.name}"
    return "keep", {"where": where, "kept": _move(holder.visited_children[origin[1]])}


def _prune(frame: Frame) -> Parts:
    slots = {"worth": _worth(frame.node.claim(frame.step))}
    if source := frame.source:
        yield "cutoff", slots | {"source": source.name, "kept": _move(frame.setter)}
    elif frame.now.alpha == frame.now.beta and frame.now.alpha in (-inf, inf):
        yield "unbeatable", {}
    else:
        yield "window cutoff", slots
    skipped = len(frame.call.pruned)
    cuts = ">" if frame.node.forest.method.strict else "≥"
    yield (
        "skip one" if skipped == 1 else "skip many",
        {"moves": count(skipped, "move"), "cuts": cuts},
    )


def _return(frame: Frame) -> Parts:
    node, call = frame.node, frame.call
    claim = node.claim(frame.step)
    assert claim, "a finished call has proved something"
    exact = claim.relation == "exactly"
    if not node.parent:
        yield "round over" if node.forest.method.algorithm == "deepen" else "over", {}
    if call.side is CHANCE:
        yield "averaged", {}
    elif exact:
        yield "solved", {"worth": _worth(claim), "kept": _move(node.best_child)}
    else:
        yield "stopped" if call.pruned else "bounded", {"worth": _worth(claim)}
    if call.value != claim.number:
        yield "clamped", {"returned": number(call.value)}
    elif node.parent:
        yield "value up" if exact else "bound up", {}
    if not node.parent:
        yield from _verdict(node, claim)


def _verdict(root: Node, claim: Claim) -> Parts:
    if claim.relation != "exactly":
        yield "outside", {}
    last = root.forest.roots[root.round - 1]
    if root.round and last.call and (former := last.best_child) and (best := root.best_child):
        slots = {"former": _move(former), "old": number(last.call.low)}
        yield "same move" if _move(best) == _move(former) else "new move", slots
    if claim.guessed:
        yield "guessed", {}


def _recorded(frame: Frame) -> Parts:
    if frame.kind in ("enter", "evaluate"):
        yield "calls" if frame.node.parent else "called", {}
        if frame.call.window:
            yield "given", {}
        if frame.kind == "evaluate":
            yield "returns at once", {}
    elif frame.kind == "update":
        returned = frame.call.children[frame.done - 1].value
        yield (
            "got",
            _about(frame.node.visited_children[frame.done - 1]) | {"number": number(returned)},
        )
    elif frame.kind == "prune":
        yield "stops", {"moves": count(len(frame.call.pruned), "move")}
    else:
        yield "returns", {}


_TELLERS = {
    "enter": _enter,
    "evaluate": _evaluate,
    "skip": _skip,
    "update": _update,
    "prune": _prune,
    "return": _return,
}


def _move(child: Node | None) -> str:
    """What its parent calls a node: its name, or else the move that leads to it."""
    assert child
    return child.look.name or child.forest.scene.move_name(child.move)


def _about(child: Node) -> Slots:
    return {"child": _move(child), "Child": child.look.name or capital(_move(child))}


def _worth(claim: Claim | None) -> str:
    assert claim
    key = f"guessed {claim.relation}" if claim.guessed else claim.relation
    return PHRASES[key].format(number=number(claim.number))


def _number(value: float | None) -> str:
    return "" if value is None else number(value)
