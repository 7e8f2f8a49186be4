"""Join the figures of a series into one file."""

import io
from collections.abc import Iterable

from ttt_viz.draw import render
from ttt_viz.draw.drawing import Drawing

FRAME, LAST_FRAME = 1200, 4000  # milliseconds
WIDEST = 1280  # pixels, unless a resolution is asked for


def gif(drawings: Iterable[Drawing], dpi: int | None = None) -> bytes:
    from PIL import Image

    images = []
    for drawing in drawings:
        fitted = min(render.DPI, 72 * WIDEST / max(drawing.width, drawing.height))
        image = Image.open(io.BytesIO(render.png(drawing, dpi or fitted))).convert("RGB")
        images.append(image.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    durations = [FRAME] * (len(images) - 1) + [LAST_FRAME]
    file = io.BytesIO()
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return file.getvalue()


def pages(drawings: Iterable[Drawing]) -> bytes:
    from pypdf import PdfWriter

    writer, file = PdfWriter(), io.BytesIO()
    for drawing in drawings:
        writer.append(io.BytesIO(render.pdf(drawing)))
    writer.write(file)
    return file.getvalue()
