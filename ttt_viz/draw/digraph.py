"""A figure as an object of the graphviz library that needs no `dot` program."""

from pathlib import Path
from typing import Any

import graphviz

from ttt_viz import files
from ttt_viz.draw import dot, render
from ttt_viz.draw.drawing import Drawing


class Figure(graphviz.Digraph):  # type: ignore[misc]
    """A `graphviz.Digraph` that displays, pipes and renders through pygraphviz."""

    _drawing: Drawing | None = None

    @classmethod
    def of(cls, drawing: Drawing) -> "Figure":
        figure = cls(body=dot.statements(drawing))
        figure._drawing = drawing
        return figure

    def pipe(
        self,
        format: str | None = None,
        *_: Any,
        engine: str | None = None,
        encoding: str | None = None,
        **__: Any,
    ) -> bytes | str:
        format = format or self.format
        image = render.run_graphviz(self.source, format, engine or self.engine)
        if format == "svg" and self._drawing:
            image = render.described(image, self._drawing)
        return image.decode(encoding) if encoding else image

    def render(
        self,
        filename: files.FilePath | None = None,
        directory: files.FilePath | None = None,
        view: bool = False,
        cleanup: bool = False,
        format: str | None = None,
        *_: Any,
        outfile: files.FilePath | None = None,
        engine: str | None = None,
        **__: Any,
    ) -> str:
        if outfile:
            format = format or Path(outfile).suffix[1:].lower()
            filename = filename or Path(outfile).with_suffix(".gv")
        format = format or self.format
        image = self.pipe(format, engine=engine)
        source = Path(self.save(filename, directory=directory))
        target = Path(directory or "", outfile) if outfile else f"{source}.{format}"
        written = files.write(target, image)
        if cleanup:
            source.unlink()
        if view:
            graphviz.view(written)
        return str(written)
