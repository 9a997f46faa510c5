"""Sliders over a sweep's table, and a picture of the point that they stand at."""

import io
from html import escape
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from ..plots import time_split
from ..plots.canvas import SIZE
from ..plots.rows import DIMENSIONS, label, shared_label, varying
from ..table import FIGURES, require_columns, require_complete
from .tables import clock_verdicts, narrowed

_SLIDERS = {"m": "M", "clock_mhz": "MHz", "batch": "Batch"}
_PICTURE_INCHES, _DPI = (SIZE[0], 3.2), 90
# A saved notebook keeps a widget's place but not the widget. JupyterLab would fill it with
# "Loading widget..." for ever, so it is hidden until it holds the controls.
_STYLE = (
    "<style>.jp-OutputArea:has(.ntru-point) "
    ".jp-OutputArea-output.lm-Panel:not(:has(.ntru-controls)) {display: none}</style>"
)


def _caption(point: dict[str, Any], rows: pd.DataFrame) -> str:
    if rows.empty:
        return f"{label(point)} is not in this sweep."
    row = rows.iloc[-1]
    name = shared_label(rows, besides=["board"])
    if pd.isna(row["acceleration"]):
        return f"{name}: {row['status']}, {row['note']}."
    factors = " and ".join(
        f"{row[column]:.2f} times stock libntru from {caller}"
        for caller, (column, *_) in FIGURES.items()
        if pd.notna(row[column])
    )
    return f"{name}: {factors} ({row['timing']}). Clock: {clock_verdicts(rows).iloc[-1]}."


def _picture(rows: pd.DataFrame) -> bytes:
    """A point with no figures gets a blank of the same size, so that the page does not jump."""
    figure, file = Figure(_PICTURE_INCHES, _DPI, constrained_layout=True), io.BytesIO()
    if rows["acceleration"].notna().any():
        time_split(rows.tail(1), figure.add_subplot())
    figure.savefig(file, format="png", dpi=_DPI)
    return file.getvalue()


def _control(column: str, values: list[Any], first: Any) -> Any:
    import ipywidgets

    if column not in _SLIDERS:
        name = "Set" if column == "params" else column.capitalize()
        return ipywidgets.Dropdown(options=values, value=first, description=name)
    options = [(f"{round(value, 1):g}", value) for value in sorted(values)]
    return ipywidgets.SelectionSlider(
        options=options, value=first, description=_SLIDERS[column], continuous_update=False
    )


def explore(table: pd.DataFrame) -> None:
    """In a notebook: a control for each way in which the rows differ, and that row's time split."""
    require_columns(require_complete(table), [*DIMENSIONS, "python_acceleration", "note"])
    first = narrowed(table, "params", "operation", "batch", "clock_mhz").dropna(
        subset=["acceleration"]
    )
    first = first.iloc[len(first) // 2]

    import ipywidgets  # not above: the other notebooks do without it
    from IPython.display import HTML, DisplayHandle, Image, display

    controls = {
        column: _control(column, table[column].unique().tolist(), first[column])
        for column in varying(table)
    }

    def outputs() -> tuple[HTML, Image]:
        point = {column: control.value for column, control in controls.items()}
        rows = table[(table[list(point)] == list(point.values())).all(axis=1)]
        width, height = (round(inches * _DPI) for inches in _PICTURE_INCHES)
        caption = HTML(f'{_STYLE}<p class="ntru-point">{escape(_caption(point, rows))}</p>')
        return caption, Image(_picture(rows), width=width, height=height)

    def update(_change: object) -> None:
        for handle, output in zip(handles, outputs(), strict=True):
            handle.update(output)

    # Not inside an Output widget, which goes blank while it redraws and is not saved.
    display(ipywidgets.VBox(list(controls.values())).add_class("ntru-controls"))
    handles: list[DisplayHandle] = [display(output, display_id=True) for output in outputs()]
    for control in controls.values():
        control.observe(update, "value")
