"""Draws a plot straight into a file, with no window and no pyplot."""

import io
import os
from collections.abc import Callable
from pathlib import Path

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arguments import look_up
from ...atomic import atomic_output
from ...outputs import check_output
from .canvas import SIZE

Plot = Callable[[pd.DataFrame, Axes], Axes]


def image_format(path: str | os.PathLike[str]) -> str:
    """The format that a file name's suffix asks for."""
    formats = {name: name for name in ("png", "pdf", "svg")}
    return look_up(formats, Path(path).suffix.removeprefix("."), "image suffix")


def check_image_path(path: str | os.PathLike[str], force: bool) -> None:
    """Raise what `save_plot` would for this name."""
    image_format(path)
    check_output(path, force)


def rendered(figure: Figure, kind: str) -> bytes:
    """The figure as a file. A PDF embeds TrueType outlines, as publishers refuse Type 3 fonts."""
    file = io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        figure.savefig(file, format=kind, dpi=150)
    return file.getvalue()


def save_plot(plot: Plot, table: pd.DataFrame, path: str | os.PathLike[str], force: bool) -> None:
    """Write the image whole, or not at all."""
    figure = Figure(SIZE, constrained_layout=True)
    plot(table, figure.add_subplot())
    with atomic_output(path, force=force) as file:
        file.write(rendered(figure, image_format(path)))
