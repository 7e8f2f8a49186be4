"""The picture that a saved notebook shows in place of the explorer."""

from collections.abc import Sequence
from typing import Literal

from ttt_viz.draw import render
from ttt_viz.draw.figures import figure
from ttt_viz.draw.options import Options
from ttt_viz.trace.nodes import Forest

WIDEST = 1400  # pixels


def still(forests: Sequence[Forest], format: Literal["svg", "png"]) -> bytes:
    """The finished figure of one search, or of two."""
    drawing = figure(forests, Options())
    if format == "svg":
        return render.svg(drawing)
    return render.png(drawing, dpi=min(96, 72 * WIDEST / drawing.width))
