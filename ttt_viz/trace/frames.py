"""The frame at step k: which node the search is at, and what it is doing there."""

from typing import NamedTuple

from ttt_viz.games.protocol import MAX
from ttt_viz.search.call import Call
from ttt_viz.trace.nodes import Forest, Node
from ttt_viz.trace.progress import Progress


class Frame(NamedTuple):
    step: int
    kind: str  # see `Step`
    node: Node
    call: Call
    done: int  # how many children's values the node has taken in

    @staticmethod
    def at(forest: Forest, step: int) -> "Frame":
        return Frame.of(forest.find("steps", step), step)

    @staticmethod
    def of(node: Node, step: int) -> "Frame":
        """The frame of a step that is known to belong to this node."""
        call = node.call
        assert call, "only a visit has steps"
        if step == node.first:
            kind = "enter" if call.children else "evaluate"
        elif step <= node.first + len(call.twins):
            kind = "skip"
        elif step == node.last:
            kind = "return"
        else:
            kind = "prune" if step == node.marks[-1].steps else "update"
        return Frame(step, kind, node, call, node.done(step))

    @property
    def now(self) -> Progress:
        return self.node.marks[self.done]

    @property
    def cutoffs(self) -> int:
        """The cutoffs so far, this one included."""
        return self.now.cutoffs + (self.kind in ("prune", "return") and bool(self.call.pruned))

    @property
    def line(self) -> str:
        """The tag of the current line of pseudocode."""
        return self.call.kind if self.kind == "evaluate" else f"{self.call.side} {self.kind}"

    @property
    def skipped(self) -> list[Node]:
        """The children that this step rules out."""
        if self.kind not in ("prune", "skip"):
            return []
        return [node for node in self.node.children if not node.call and node.first == self.step]

    @property
    def setter(self) -> Node | None:
        """The child of an ancestor whose value became the bound that this node cuts on."""
        origin = self.now.beta_from if self.call.side is MAX else self.now.alpha_from
        return self.node.lineage[origin[0]].visited_children[origin[1]] if origin else None

    @property
    def source(self) -> Node | None:
        """The ancestor whose bound a cutoff uses, the origin of a table hit, or a move's twin."""
        if self.kind == "prune":
            return self.setter.parent if self.setter else None
        return self.skipped[0].original if self.kind == "skip" else self.node.original
