"""The bytes of a figure in each format."""

from collections.abc import Callable, Sequence

from ttt_viz.draw import dot, render, tikz
from ttt_viz.draw.drawing import Drawing
from ttt_viz.draw.figures import figure
from ttt_viz.draw.options import Options
from ttt_viz.trace.nodes import Forest

FORMATS: dict[str, Callable[[Drawing, Options], bytes]] = {
    "svg": lambda drawing, _: render.svg(drawing),
    "png": lambda drawing, options: render.png(drawing, options.dpi),
    "pdf": lambda drawing, _: render.pdf(drawing),
    "dot": lambda drawing, _: dot.source(drawing).encode(),
    "tex": lambda drawing, _: tikz.source(drawing).encode(),
    "txt": lambda drawing, _: f"{drawing.description}\n".encode(),
}


def figure_bytes(forests: Sequence[Forest], format: str, options: Options) -> bytes:
    """The figure of one search or of two, without a file."""
    return FORMATS[format](figure(forests, options), options)
