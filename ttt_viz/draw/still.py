"""The picture that a saved notebook shows in place of a widget."""

from collections.abc import Sequence

from ttt_viz.draw import render
from ttt_viz.draw.drawing import Drawing
from ttt_viz.draw.figures import figure
from ttt_viz.draw.options import Options
from ttt_viz.trace.nodes import Forest

WIDEST = 1400  # pixels


def still(forests: Sequence[Forest]) -> tuple[bytes, bytes]:
    """The finished figure of one search, or of two, as SVG and as PNG."""
    return as_still(figure(forests, Options()))


def as_still(drawing: Drawing) -> tuple[bytes, bytes]:
    return render.svg(drawing), render.png(drawing, dpi=min(96, 72 * WIDEST / drawing.width))
