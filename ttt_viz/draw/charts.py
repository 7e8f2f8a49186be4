"""One look for every chart. Series differ in marker as well as in colour."""

import io
from collections.abc import Callable

from cycler import cycler
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

INK, GREY = "#18202c", "#929caa"
COLOURS = ("#1756b8", "#b23a0e", "#0b6e54", "#7b2fbe", "#d99100", "#525d6e")

Plot = Callable[[Axes], None]


def chart(plot: Plot, file_format: str, *, size: tuple[float, float] = (7.2, 4.0)) -> bytes:
    """The bytes of the chart that `plot` draws on the axes that it is given."""
    series = cycler(color=COLOURS) + cycler(marker=list("osD^vP"))
    style = {
        "axes.prop_cycle": series,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.axisbelow": True,
        "axes.titlelocation": "left",
        "font.size": 11,
        "grid.color": "#e4e8ee",
        "legend.frameon": False,
        "text.color": INK,
        "text.parse_math": False,  # a user's "$" stays a dollar sign
        "svg.hashsalt": "ttt_viz",  # the same chart gives the same file
    }
    with rc_context(style):  # type: ignore[arg-type]
        figure = Figure(figsize=size, layout="constrained")
        plot(figure.subplots())
        content = io.BytesIO()
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(file_format)
        figure.savefig(content, format=file_format, dpi=160, metadata=undated)
    return content.getvalue()
