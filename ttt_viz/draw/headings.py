"""The words above and below a tree."""

from ttt_viz.draw.drawing import Text
from ttt_viz.draw.options import Options
from ttt_viz.draw.style import SENTENCE_SIZE, TITLE_SIZE, wrapped
from ttt_viz.trace.frames import Frame
from ttt_viz.trace.nodes import Forest, Node
from ttt_viz.trace.sentences import sentence
from ttt_viz.wording import count


def summary(forest: Forest) -> str:
    """Such as "value = 3 · 11 visits · 1 cutoff"."""
    root, total = forest.roots[-1], forest.total
    parts = (
        f"value {root.claim(root.last)}",
        count(total.visits, "visit"),
        count(total.cutoffs, "cutoff") * forest.method.prunes,
        count(len(forest.roots), "round") * (len(forest.roots) > 1),
    )
    return " · ".join(filter(None, parts))


def best_move(root: Node) -> str:
    """What to call the move that a search chose, or "" if it proved none the best."""
    best = root.best_child
    return best.look.name or root.forest.scene.move_name(best.move) if best else ""


def title_text(options: Options) -> Text:
    lines = tuple(wrapped(options.title or "", 70))
    return Text(lines, size=TITLE_SIZE, bold=len(lines), colour="ink")


def rounds_text(top: Node, step: int | None, options: Options) -> Text:
    """In iterative deepening, a line for each round up to the one that is drawn."""
    forest, lines = top.forest, []
    if forest.method.algorithm != "deepen" or options.blank:
        return Text(())
    for root in forest.roots[: top.round + 1]:
        line = f"Round {root.round + 1}, depth {forest.rounds[root.round].depth}"
        if root.call and (step is None or step >= root.last):
            move = f", best is {best}" if (best := best_move(root)) else ""
            line += f": value {root.claim(root.last)}{move}, {count(root.call.visits, 'visit')}"
        lines.append(line + " (shown)" * (root.round == top.round))
    return Text(tuple(wrapped("\n".join(lines), 200)), flush=True, size=SENTENCE_SIZE, colour="ink")


def step_text(forest: Forest, step: int | None, options: Options, width: float) -> Text:
    """The sentence of a step, in type that grows with the figure."""
    if step is None or not options.sentence:
        return Text(())
    size = min(20, max(SENTENCE_SIZE, width // 64))
    where = f"Step {step:,} of {forest.total.steps - 1:,}"
    lines = wrapped(sentence(Frame.at(forest, step)), int(width / size / 0.57))
    return Text((where, *lines), flush=True, size=size, bold=1, colour="ink")
